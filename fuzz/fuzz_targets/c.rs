//! The C interface. No series of calls may panic, write past a buffer or fail without a message.
//!
//! An input is a map, rules, options and an operation, a line each, and then the bytes that choose
//! the calls and their arguments. In the map, `/` ends a row.
#![no_main]

use std::ffi::{CStr, CString, c_char};
use std::ptr::{null, null_mut};

use inroad_c::*;

/// These would open files, by names that the input chooses.
const FILE_WORDS: [&str; 6] = ["\\", "@", "path", "file", "\"rules\"", "reclass"];
const MOST_CALLS: usize = 24;
const ROOM: usize = 160;

struct Choices<'a>(std::slice::Iter<'a, u8>);

impl Choices<'_> {
    fn below(&mut self, count: usize) -> usize {
        self.0.next().map_or(0, |&byte| usize::from(byte) % count)
    }

    fn pick<T: Copy>(&mut self, items: &[T]) -> T {
        items[self.below(items.len())]
    }

    fn cell(&mut self) -> Cell {
        let mut number = || self.pick(&[0, 0, 0, 1, 1, 2, 2, 3, 4, -1, i32::MAX, i32::MIN]);
        Cell { x: number(), y: number(), floor: number() / 2 }
    }

    fn time(&mut self) -> f64 {
        self.pick(&[1.0, 2.5, 0.0, -1.0, 1e300, f64::INFINITY, f64::NAN])
    }

    fn name(&mut self) -> *const c_char {
        self.rarely_null([c"wall", c"floor", c"others", c"", c"\xff"][self.0.len() % 5].as_ptr())
    }

    fn rarely_null<T>(&mut self, pointer: *const T) -> *const T {
        if self.below(16) == 15 { null() } else { pointer }
    }
}

/// Room for some items, and beyond it more that no call may touch.
struct Buffer<T> {
    items: [T; ROOM],
    length: usize,
}

impl<T: Copy + Default + PartialEq> Buffer<T> {
    /// Its length is mostly the `usual` one.
    fn new(usual: usize, choices: &mut Choices) -> Self {
        let length = choices.pick(&[usual, usual, usual, 0, 0, 1, usual + 1]).min(ROOM - 1);
        Self { items: [T::default(); ROOM], length }
    }

    fn first(&mut self) -> *mut T {
        self.items.as_mut_ptr()
    }

    fn assert_bounded(&self) {
        assert!(self.items[self.length..].iter().all(|item| *item == T::default()));
    }
}

/// Each handle is null until a call has made it.
struct Session {
    planner: *mut Planner,
    world: *mut World,
    query: *mut Query,
    route_search: *mut RouteSearch,
    field_search: *mut FieldSearch,
    answer: *mut Answer,
}

/// Frees a handle, and gives the place for the next.
unsafe fn renew<T>(handle: &mut *mut T, free: unsafe extern "C" fn(*mut T)) -> *mut *mut T {
    unsafe { free(*handle) };
    handle
}

impl Session {
    unsafe fn make_world(
        &mut self,
        [map, rules, ..]: &[CString; 4],
        choices: &mut Choices,
    ) -> Code {
        let (text, rules) = (map.as_ptr(), rules.as_ptr());
        let (width, height) = (choices.pick(&[3, 1, 0, usize::MAX]), choices.pick(&[2, 6, 0]));
        let (floors, costs) = (choices.pick(&[1, 2, 0]), [(); 12].map(|()| choices.time()));
        let (ids, length) = (costs.map(|cost| cost as u8), choices.pick(&[6, 12, 0]));
        unsafe {
            let world = renew(&mut self.world, inroad_world_free);
            match choices.below(5) {
                0 => inroad_world_from_text(text, rules, world),
                1 => inroad_world_from_costs(
                    costs.as_ptr(),
                    length,
                    width,
                    height,
                    floors,
                    rules,
                    world,
                ),
                2 => inroad_world_from_terrain_ids(
                    ids.as_ptr(),
                    length,
                    width,
                    height,
                    floors,
                    rules,
                    world,
                ),
                3 => inroad_world_from_floors(text, rules, world),
                _ => inroad_world_parse(
                    text.cast(),
                    map.count_bytes(),
                    c"map".as_ptr(),
                    null(),
                    rules,
                    world,
                ),
            }
        }
    }

    unsafe fn edit(&self, choices: &mut Choices) -> Code {
        let (world, name) = (choices.rarely_null(self.world), choices.name());
        let cells @ [cell, to] = [choices.cell(), choices.cell()];
        unsafe {
            match choices.below(8) {
                0 => inroad_set_terrain(world, cell, name),
                1 => inroad_set_symbol(world, cell, choices.pick(&[35, 46, 71, 83, 0, 0xd800])),
                2 => inroad_set_time(world, cell, choices.time()),
                3 => {
                    inroad_set_place(world, name, cells.as_ptr(), choices.pick(&[2, 0, usize::MAX]))
                }
                4 => inroad_add_to_place(world, name, cell, null_mut()),
                5 => inroad_remove_from_place(world, name, cell, &mut false),
                6 => inroad_move_in_place(world, name, cell, to),
                _ => inroad_world_time(world, cell, &mut 0.0),
            }
        }
    }

    unsafe fn route(&mut self, choices: &mut Choices) -> Code {
        let (planner, query) = (choices.rarely_null(self.planner), self.query);
        let ends = [choices.cell(), choices.cell(), choices.cell()];
        let [start, goal] = [0, 1].map(|end| choices.pick(&[null(), ends[end..].as_ptr()]));
        let (mut cells, mut routes) = (Buffer::new(8, choices), Buffer::new(2, choices));
        let (first, room, route) = (cells.first(), cells.length, &mut RouteSummary::default());
        let code = unsafe {
            match choices.below(4) {
                0 => inroad_route(planner, query, start, goal, first, room, route),
                1 => {
                    let (starts, goals, count) =
                        (choices.below(3), choices.below(3), routes.length);
                    inroad_routes(
                        planner,
                        query,
                        start,
                        starts,
                        goal,
                        goals,
                        first,
                        room,
                        routes.first(),
                        count,
                    )
                }
                2 => {
                    let search = renew(&mut self.route_search, inroad_route_search_free);
                    inroad_route_search_new(query, start, goal, search)
                }
                _ => {
                    let (search, steps) = (self.route_search, choices.pick(&[0, 1, 50, 10_000]));
                    inroad_route_search_advance(
                        planner, search, steps, first, room, route, &mut false,
                    )
                }
            }
        };
        cells.assert_bounded();
        routes.assert_bounded();
        code
    }

    unsafe fn field(&mut self, choices: &mut Choices) -> Code {
        let (planner, query, search) = (self.planner, self.query, self.field_search);
        let (cell, mut size) = (choices.cell(), Size::default());
        let origin = choices.pick(&[null(), &raw const cell]);
        unsafe { inroad_world_size(self.world, &mut size) };
        let area = size.width * size.height * size.floors;
        let (mut values, mut flow) = (Buffer::new(area, choices), Buffer::new(2 * area, choices));
        let (mut sources, mut cells) = (Buffer::new(area, choices), Buffer::new(area, choices));
        let (value, step, source) = (values.first(), flow.first(), sources.first());
        let [count, steps, sourced] = [values.length, flow.length, sources.length];
        let field = &mut FieldSummary::default();
        let code = unsafe {
            match choices.below(6) {
                0 => inroad_field(
                    planner, query, origin, value, count, step, steps, source, sourced, field,
                ),
                1 => inroad_range(
                    planner,
                    query,
                    origin,
                    choices.time(),
                    cells.first(),
                    cells.length,
                    value,
                    count,
                    field,
                ),
                2 => inroad_field_search_new(
                    query,
                    origin,
                    renew(&mut self.field_search, inroad_field_search_free),
                ),
                3 => inroad_field_search_advance(
                    planner,
                    search,
                    choices.pick(&[0, 5, u64::MAX]),
                    field,
                    &mut false,
                ),
                4 => inroad_field_search_at(search, cell, &mut 0.0, &mut Cell::default()),
                _ => inroad_field_search_read(search, value, count, step, steps, source, sourced),
            }
        };
        values.assert_bounded();
        flow.assert_bounded();
        sources.assert_bounded();
        cells.assert_bounded();
        code
    }

    unsafe fn call(
        &mut self,
        [.., options, operation]: &[CString; 4],
        choices: &mut Choices,
    ) -> Code {
        let usual = [c"route", c"field", c"seal", c"apply", c"changes", c"explain", c"text"];
        let name = [operation.as_c_str(), choices.pick(&usual)][choices.below(2)].as_ptr();
        let (options, world) =
            (choices.pick(&[options.as_ptr(), null()]), choices.rarely_null(self.world));
        let (mut json, mut found) = (null_mut(), null_mut());
        unsafe {
            let code = match choices.below(2) {
                0 => inroad_call(
                    self.planner,
                    world,
                    self.answer,
                    name,
                    options,
                    &mut json,
                    &mut found,
                ),
                _ => inroad_ask(self.planner, world, name, options, &mut json),
            };
            assert_eq!(json.is_null(), code != Code::Ok);
            inroad_string_free(json);
            if !found.is_null() {
                *renew(&mut self.answer, inroad_answer_free) = found;
            }
            code
        }
    }

    unsafe fn step(&mut self, texts: &[CString; 4], choices: &mut Choices) -> Code {
        let (world, options) = (self.world, texts[2].as_ptr());
        unsafe {
            match choices.below(12) {
                0 => inroad_route_query(world, options, renew(&mut self.query, inroad_query_free)),
                1 => inroad_field_query(world, options, renew(&mut self.query, inroad_query_free)),
                2 | 3 => self.route(choices),
                4 | 5 => self.field(choices),
                6 | 7 => self.edit(choices),
                8 | 9 => self.call(texts, choices),
                10 => inroad_planner_set_cancelled(self.planner, choices.below(4) == 3),
                _ => self.make_world(texts, choices),
            }
        }
    }
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let mut lines = bytes.splitn(5, |&byte| byte == b'\n');
    let mut texts =
        [(); 4].map(|()| CString::new(lines.next().unwrap_or_default()).unwrap_or_default());
    if texts.iter().any(|text| FILE_WORDS.iter().any(|word| text.to_string_lossy().contains(word)))
    {
        return;
    }
    let rows = texts[0].as_bytes().iter().map(|&byte| if byte == b'/' { b'\n' } else { byte });
    texts[0] = CString::new(Vec::from_iter(rows)).expect("it has no NUL");
    let mut choices = Choices(lines.next().unwrap_or_default().iter());
    let mut session = Session {
        planner: null_mut(),
        world: null_mut(),
        query: null_mut(),
        route_search: null_mut(),
        field_search: null_mut(),
        answer: null_mut(),
    };
    // SAFETY: each pointer is null or valid, and no length that a buffer could have is past its end.
    unsafe {
        inroad_planner_new(&mut session.planner);
        inroad_planner_set_threads(session.planner, 1);
        inroad_world_from_text(texts[0].as_ptr(), texts[1].as_ptr(), &mut session.world);
        for _ in 0..MOST_CALLS.min(choices.0.len()) {
            let code = session.step(&texts, &mut choices);
            let messages =
                [inroad_last_error(), inroad_last_error_json()].map(|text| CStr::from_ptr(text));
            assert_ne!(code, Code::Panic, "{messages:?}");
            assert!(code == Code::Ok || !messages[0].is_empty());
        }
        inroad_world_free(session.world);
        inroad_query_free(session.query);
        inroad_route_search_free(session.route_search);
        inroad_field_search_free(session.field_search);
        inroad_answer_free(session.answer);
        inroad_planner_free(session.planner);
    }
});
