/* Calls each function of the header, rightly and wrongly. scripts/test-c runs it under AddressSanitizer. */

#include <math.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include <inroad.h>

#define EXPECT(condition) expect(condition, #condition, __LINE__)
#define OK(call) EXPECT((call) == INROAD_OK)
#define FAILS(call, code, words) EXPECT((call) == (code) && strstr(inroad_last_error(), words))
#define CELL(x, y) ((inroad_cell){x, y, 0})

static inroad_planner *planner;

static void expect(bool holds, const char *what, int line) {
    if (!holds) {
        fprintf(stderr, "line %d: %s\nlatest error: %s\n", line, what, inroad_last_error());
        exit(EXIT_FAILURE);
    }
}

static bool is_at(inroad_cell cell, int x, int y, int floor) {
    return cell.x == x && cell.y == y && cell.floor == floor;
}

static inroad_world *from_text(const char *text, const char *rules) {
    inroad_world *world;
    OK(inroad_world_from_text(text, rules, &world));
    return world;
}

/* The route of some options, whose cells go to `cells`. */
static inroad_route_summary route_of(inroad_world *world, const char *options, inroad_cell cells[16]) {
    inroad_query *query;
    inroad_route_summary route;
    OK(inroad_route_query(world, options, &query));
    OK(inroad_route(planner, query, NULL, NULL, cells, cells ? 16 : 0, &route));
    inroad_query_free(query);
    return route;
}

static bool reply_has(
    inroad_world *world, inroad_answer *answer, const char *operation, const char *arguments, const char *words) {
    char *json;
    OK(inroad_call(planner, world, answer, operation, arguments, &json, NULL));
    bool has = strstr(json, words) != NULL;
    inroad_string_free(json);
    return has;
}

static void makes_worlds(void) {
    const double costs[] = {1, 5, 2, 1, NAN, 1};
    const uint8_t ids[] = {0, 1, 0};
    const char *ends = "{\"start\": [0, 0], \"goal\": [2, 0]}", *scenario = "map_file = 'moat.txt'";
    inroad_world *world, *copy;
    inroad_size size;
    double time;

    OK(inroad_world_from_costs(costs, 6, 3, 2, 1, NULL, &world));
    OK(inroad_world_size(world, &size));
    EXPECT(size.width == 3 && size.height == 2 && size.floors == 1);
    OK(inroad_world_copy(world, &copy));
    OK(inroad_set_time(world, CELL(1, 0), 0.5));
    EXPECT(route_of(world, ends, NULL).time == 2.5 && route_of(copy, ends, NULL).time == 7);
    OK(inroad_world_time(world, CELL(1, 1), &time));
    EXPECT(isinf(time));
    inroad_world_free(world);
    inroad_world_free(copy);

    OK(inroad_world_from_terrain_ids(ids, 3, 3, 1, 1, "{\"terrains\": {\"road\": {}, \"mud\": {\"time\": 4}}}", &world));
    EXPECT(route_of(world, ends, NULL).time == 5);
    inroad_world_free(world);

    OK(inroad_world_parse((const uint8_t *)scenario, strlen(scenario), "a.toml", "{\"moat.txt\": \"S+G\"}", NULL, &world));
    EXPECT(route_of(world, NULL, NULL).effort == 1);
    EXPECT(route_of(world, "{\"max_effort\": 0}", NULL).status == INROAD_UNREACHABLE);
    OK(inroad_call(NULL, world, NULL, "save", "{\"path\": \"saved.toml\"}", NULL, NULL));
    inroad_world_free(world);
    OK(inroad_world_read("saved.toml", NULL, &world));
    EXPECT(route_of(world, NULL, NULL).effort == 1);
    inroad_world_free(world);
    EXPECT(strcmp(inroad_version(), INROAD_VERSION) == 0);
}

static void follows_edits(void) {
    inroad_world *world = from_text("S..G\n....", NULL);
    inroad_query *query;
    inroad_route_summary route;
    bool changed;
    OK(inroad_set_place(world, "others", NULL, 0));
    OK(inroad_route_query(world, "{\"avoid\": \"others\"}", &query));
#define TIME_IS(expected)                                           \
    OK(inroad_route(planner, query, NULL, NULL, NULL, 0, &route)); \
    EXPECT(route.time == (expected))
    TIME_IS(3);
    OK(inroad_add_to_place(world, "others", CELL(1, 0), &changed));
    EXPECT(changed);
    TIME_IS(5);
    OK(inroad_set_terrain(world, CELL(2, 1), "wall"));
    TIME_IS(INFINITY);
    OK(inroad_move_in_place(world, "others", CELL(1, 0), CELL(0, 1)));
    OK(inroad_set_symbol(world, CELL(1, 0), '7'));
    OK(inroad_remove_from_place(world, "others", CELL(1, 0), &changed));
    EXPECT(!changed);
    inroad_world_free(world); /* The query keeps it. */
    TIME_IS(9);
    inroad_query_free(query);
}

static void writes_routes(void) {
    inroad_world *world = from_text("S...*G", NULL), *open = from_text("S..\n..G", NULL);
    inroad_cell cells[16], starts[] = {{0, 0, 0}, {5, 0, 0}, {2, 0, 0}}, goal = {3, 0, 0};
    inroad_route_summary route = route_of(world, "{\"nearest\": true}", cells), routes[3];
    EXPECT(route.status == INROAD_UNREACHABLE && route.is_partial && is_at(cells[3], 3, 0, 0));
    route = route_of(open, "{\"smooth\": true}", cells);
    EXPECT(route.cell_count == 2 && fabs(route.time - sqrt(5)) < 1e-9 && route.stopped == INROAD_STOP_NONE);

    inroad_query *query;
    OK(inroad_route_query(world, NULL, &query));
    cells[2] = CELL(-7, -7);
    FAILS(inroad_route(planner, query, NULL, &goal, cells, 2, &route), INROAD_BUFFER_TOO_SMALL, "has 4");
    EXPECT(route.cell_count == 4 && is_at(cells[1], 1, 0, 0) && cells[2].x == -7);

    OK(inroad_routes(planner, query, starts, 3, &goal, 1, cells, 16, routes, 3));
    EXPECT(routes[0].time == 3 && routes[1].cell_count == 0 && routes[2].time == 1);
    EXPECT(is_at(routes[0].next, 1, 0, 0) && is_at(routes[1].next, 5, 0, 0) && is_at(cells[4], 2, 0, 0));
    FAILS(inroad_routes(planner, query, starts, 3, &goal, 1, cells, 3, routes, 3), INROAD_BUFFER_TOO_SMALL, "has 6");
    FAILS(inroad_routes(planner, query, starts, 2, &goal, 1, NULL, 0, routes, 3), INROAD_BAD_LENGTH, "starts");
    OK(inroad_routes(planner, query, NULL, 0, NULL, 0, NULL, 0, NULL, 0));
    inroad_query_free(query);
    inroad_world_free(world);
    inroad_world_free(open);
}

static void writes_fields_on_floors(void) {
    const char *rules = "{\"links\": {\"stairs\": {\"from\": [1, 0, 0], \"to\": [1, 0, 1]}}}";
    inroad_world *world;
    inroad_query *query;
    inroad_field_search *search;
    inroad_field_summary field;
    inroad_cell cells[16], goal = {0, 0, 1}, next;
    double values[6], kept[6], value;
    int8_t flow[12];
    int32_t allocation[6];
    bool done;

    OK(inroad_world_from_floors("{\"ground\": \"S.*\", \"attic\": \"G..\"}", rules, &world));
    EXPECT(route_of(world, NULL, cells).cell_count == 4 && is_at(cells[2], 1, 0, 1));
    OK(inroad_field_query(world, "{\"direction\": \"to\", \"flow\": true}", &query));
    OK(inroad_field(planner, query, &goal, values, 6, flow, 12, NULL, 0, &field));
    EXPECT(field.status == INROAD_OPTIMAL && field.cell_count == 6);
    EXPECT(values[0] == 3 && isinf(values[2]) && values[3] == 0 && values[5] == 2 && flow[0] == 1 && flow[10] == -1);
    FAILS(inroad_field(planner, query, &goal, values, 5, NULL, 0, NULL, 0, &field), INROAD_BAD_LENGTH, "values");
    FAILS(inroad_field(planner, query, &goal, NULL, 0, NULL, 0, allocation, 6, &field), INROAD_INVALID, "allocation");

    OK(inroad_field_search_new(query, &goal, &search));
    FAILS(inroad_field_search_at(search, goal, &value, NULL), INROAD_INVALID, "advanced");
    OK(inroad_field_search_advance(planner, search, UINT64_MAX, &field, &done));
    OK(inroad_field_search_read(search, kept, 6, NULL, 0, NULL, 0));
    EXPECT(done && memcmp(values, kept, sizeof kept) == 0);
    OK(inroad_set_time(world, goal, 5));
    OK(inroad_field_search_advance(planner, search, UINT64_MAX, &field, &done));
    OK(inroad_field_search_at(search, CELL(1, 0), &value, &next));
    EXPECT(value == 6 && is_at(next, 1, 0, 1));
    inroad_field_search_free(search);
    inroad_query_free(query);

    OK(inroad_field_query(world, NULL, &query));
    OK(inroad_range(planner, query, &goal, 2, cells, 16, values, 6, &field));
    EXPECT(field.cell_count == 4 && is_at(cells[0], 1, 0, 0) && values[0] == 2 && values[1] == 0);
    OK(inroad_range(planner, query, &goal, INFINITY, NULL, 0, NULL, 0, &field));
    EXPECT(field.cell_count == 5);
    FAILS(inroad_range(planner, query, &goal, 2, cells, 16, values, 1, &field), INROAD_BUFFER_TOO_SMALL, "values");
    FAILS(inroad_range(planner, query, &goal, NAN, NULL, 0, NULL, 0, &field), INROAD_INVALID, "max_time");
    inroad_query_free(query);
    inroad_world_free(world);
}

enum { SIDE = 400, AREA = SIDE * SIDE };

static inroad_world *rough_ground(void) {
    static double costs[AREA];
    inroad_world *world;
    for (unsigned i = 0; i < AREA; i++) {
        costs[i] = 1 + (i * 2654435761u >> 20) % 9;
    }
    OK(inroad_world_from_costs(costs, AREA, SIDE, SIDE, 1, "{\"moves\": \"octile\"}", &world));
    return world;
}

static void slices_and_cancels(void) {
    static double values[AREA];
    inroad_world *world = rough_ground();
    inroad_query *query, *around;
    inroad_route_search *search;
    inroad_route_summary whole, sliced;
    inroad_field_summary field;
    inroad_cell start = {0, 0, 0}, goal = {99, 99, 0};
    bool done = false;

    OK(inroad_route_query(world, NULL, &query));
    OK(inroad_route_search_new(query, &start, &goal, &search));
    OK(inroad_route_search_advance(planner, search, 500, NULL, 0, &sliced, &done));
    EXPECT(!done && sliced.status == INROAD_UNKNOWN && sliced.is_partial);
    while (!done) {
        OK(inroad_route_search_advance(planner, search, 5000, NULL, 0, &sliced, &done));
    }
    OK(inroad_route(planner, query, &start, &goal, NULL, 0, &whole));
    EXPECT(sliced.status == INROAD_OPTIMAL && !sliced.is_partial && fabs(sliced.time - whole.time) < 1e-9);

    OK(inroad_field_query(world, NULL, &around));
    OK(inroad_planner_set_cancelled(planner, true));
    OK(inroad_field(planner, around, &start, values, AREA, NULL, 0, NULL, 0, &field));
    EXPECT(field.stopped == INROAD_STOP_CANCELLED && isnan(values[AREA - 1]));
    OK(inroad_planner_set_cancelled(planner, false));
    EXPECT(reply_has(world, NULL, "field", "{\"start\": [0, 0], \"timeout\": 0}", "\"timeout\""));
    inroad_route_search_free(search);
    inroad_query_free(around);
    inroad_query_free(query);
    inroad_world_free(world);
}

static void *route_often(void *query) {
    inroad_route_summary route;
    for (int i = 0; i < 300; i++) {
        OK(inroad_route(planner, query, NULL, NULL, NULL, 0, &route));
        EXPECT(route.time == 2 || route.time == 4);
    }
    EXPECT(*inroad_last_error() == '\0'); /* Those of other threads are their own. */
    return NULL;
}

static void shares_handles_between_threads(void) {
    inroad_world *world = from_text("S.G\n...", NULL);
    inroad_query *query;
    pthread_t threads[2];
    OK(inroad_route_query(world, NULL, &query));
    for (int i = 0; i < 2; i++) {
        EXPECT(pthread_create(&threads[i], NULL, route_often, query) == 0);
    }
    for (int i = 0; i < 3000; i++) {
        OK(inroad_set_terrain(world, CELL(1, 0), i % 2 ? "wall" : "floor"));
        EXPECT(inroad_set_terrain(world, CELL(1, 0), "lava") == INROAD_INVALID);
    }
    for (int i = 0; i < 2; i++) {
        pthread_join(threads[i], NULL);
    }
    inroad_query_free(query);
    inroad_world_free(world);
}

static void carries_out_each_operation(void) {
    inroad_world *world = from_text("S+.AG", NULL);
    inroad_answer *route, *field, *none;
    const char *step = "{\"start\": [0, 0], \"actions\": [{\"move\": [1, 0]}]}";
    char arguments[200];

    EXPECT(reply_has(world, NULL, "why_not", NULL, "\"remedies\""));
    OK(inroad_call(planner, world, NULL, "route", NULL, NULL, &none));
    EXPECT(reply_has(NULL, none, "explain", NULL, "\"why_not\""));
    OK(inroad_call(planner, world, NULL, "route", "{\"holding\": {\"a\": 1}}", NULL, &route));
    EXPECT(reply_has(world, route, "changes", NULL, "[1,0]") && reply_has(NULL, route, "text", NULL, "optimal"));
    EXPECT(reply_has(NULL, route, "picture", "{\"format\": \"svg\"}", "<svg"));
    FAILS(inroad_call(NULL, world, NULL, "picture", "{\"format\": \"png\"}", NULL, NULL), INROAD_INVALID, "draw");
    EXPECT(reply_has(world, NULL, "draw", "{\"path\": \"world.svg\"}", "null") && remove("world.svg") == 0);
    snprintf(arguments, sizeof arguments, "{\"plan\": %s}", step);
    EXPECT(reply_has(world, NULL, "check", arguments, "\"valid\":false"));

    EXPECT(reply_has(world, route, "apply", NULL, "null") && reply_has(world, NULL, "symbols", NULL, "S..AG"));
    EXPECT(reply_has(world, NULL, "set_terrain", "{\"place\": \"A\", \"name\": \"floor\"}", "true"));
    EXPECT(reply_has(world, NULL, "scenario", NULL, "S...G"));
    EXPECT(reply_has(world, NULL, "chokepoints", NULL, "[[1,0],[2,0],[3,0]]"));
    EXPECT(reply_has(world, NULL, "set_time", "{\"place\": [[2, 0]], \"time\": 3}", "true"));
    snprintf(arguments, sizeof arguments, "{\"after\": %s}", step);
    EXPECT(route_of(world, arguments, NULL).time == 5);
    OK(inroad_call(planner, world, NULL, "field", NULL, NULL, &field));
    EXPECT(reply_has(NULL, field, "field_route", "{\"cell\": [2, 0]}", "\"time\":4"));

    EXPECT(reply_has(world, NULL, "set_place", "{\"place\": \"G\", \"name\": \"home\"}", "true"));
    EXPECT(reply_has(world, NULL, "places", NULL, "{\"home\":[[4,0]]}"));
    EXPECT(reply_has(world, NULL, "cells_of", "{\"place\": \"home\"}", "[[4,0]]"));
    EXPECT(reply_has(world, NULL, "terrain", "{\"cell\": [1, 0]}", "\"floor\""));
    EXPECT(reply_has(world, NULL, "set_rules", "{\"moves\": \"eight\"}", "null"));
    EXPECT(reply_has(world, NULL, "rules", NULL, "\"eight\""));
    EXPECT(reply_has(world, NULL, "outline", NULL, "\"width\":5") && reply_has(world, NULL, "prepare", NULL, "true"));
    inroad_answer_free(route);
    inroad_answer_free(field);
    inroad_answer_free(none);
    inroad_world_free(world);
}

static void refuses_bad_input(void) {
    const double costs[] = {1, 1};
    inroad_world *world = from_text("S.G", NULL), *made = world;
    inroad_query *query;
    inroad_route_summary route;
    inroad_cell cell = {0, 0, 1};
    char *json;

    FAILS(inroad_world_from_text(NULL, NULL, &made), INROAD_BAD_POINTER, "`text` is null");
    EXPECT(made == NULL);
    FAILS(inroad_world_from_text("S", NULL, NULL), INROAD_BAD_POINTER, "`world` is null");
    FAILS(inroad_world_from_text("S\xff", NULL, &made), INROAD_BAD_TEXT, "`text`");
    FAILS(inroad_world_from_text("S", "{\"moves\"", &made), INROAD_BAD_JSON, "line 1 column 8");
    FAILS(inroad_world_from_text("S", "[]", &made), INROAD_BAD_JSON, "object");
    FAILS(inroad_world_from_text("S", "{\"moves\": \"hex\", \"moves\": \"four\"}", &made), INROAD_BAD_JSON, "twice");
    FAILS(inroad_world_from_text("S", "{\"mooves\": \"hex\"}", &made), INROAD_INVALID, "moves");
    EXPECT(strstr(inroad_last_error_json(), "\"key\":[\"mooves\"]") != NULL);
    FAILS(inroad_world_from_costs(NULL, 2, 2, 1, 1, NULL, &made), INROAD_BAD_POINTER, "costs");
    FAILS(inroad_world_from_costs(costs, 2, 3, 1, 1, NULL, &made), INROAD_BAD_LENGTH, "2 items");
    FAILS(inroad_world_from_costs(costs, SIZE_MAX, SIZE_MAX, 1, 1, NULL, &made), INROAD_BAD_LENGTH, "costs");
    FAILS(inroad_world_from_costs(costs, 2, SIZE_MAX / 2 + 2, 2, 1, NULL, &made), INROAD_BAD_LENGTH, "costs");
    FAILS(inroad_world_from_costs(NULL, 0, 0, 1, SIZE_MAX, NULL, &made), INROAD_INVALID, "");
    FAILS(inroad_world_read("missing.toml", NULL, &made), INROAD_IO, "missing.toml");
    FAILS(inroad_set_symbol(world, CELL(0, 0), 0xd800), INROAD_INVALID, "no character");

    FAILS(inroad_ask(planner, world, "rout", NULL, &json), INROAD_INVALID, "route, tradeoffs");
    FAILS(inroad_ask(planner, world, "seal", "{\"via\": []}", &json), INROAD_INVALID, "via");
    FAILS(inroad_call(NULL, NULL, NULL, "route", NULL, &json, NULL), INROAD_BAD_POINTER, "world");
    FAILS(inroad_call(NULL, world, NULL, "text", NULL, &json, NULL), INROAD_BAD_POINTER, "answer");
    FAILS(inroad_call(NULL, world, NULL, "symbols", "{\"x\": 1}", &json, NULL), INROAD_INVALID, "\"x\"");

    OK(inroad_route_query(world, NULL, &query));
    FAILS(inroad_route(NULL, query, NULL, NULL, NULL, 0, &route), INROAD_BAD_POINTER, "planner");
    FAILS(inroad_route(planner, query, NULL, NULL, NULL, 4, &route), INROAD_BAD_POINTER, "cells");
    FAILS(inroad_route(planner, query, &cell, NULL, NULL, 0, &route), INROAD_INVALID, "off the map");
    inroad_query_free(query);
    OK(inroad_field_query(world, NULL, &query));
    FAILS(inroad_route(planner, query, NULL, NULL, NULL, 0, &route), INROAD_INVALID, "for a field");
    inroad_query_free(query);
    inroad_world_free(world);
    inroad_world_free(NULL);
    inroad_string_free(NULL);

    world = from_text("kD", "{\"terrains\": {\"key\": {\"symbols\": \"k\", \"gives\": \"silver\"},"
                            "\"door\": {\"symbols\": \"D\", \"needs\": \"silvre\"}}}");
    EXPECT(strstr(inroad_last_notes(), "silvre") != NULL);
    inroad_world_free(world);
}

static void converts_axial_coordinates(void) {
    inroad_cell cell;
    OK(inroad_to_axial((inroad_cell){2, 3, 1}, "odd-r", &cell));
    EXPECT(is_at(cell, 1, 3, 1));
    OK(inroad_from_axial(CELL(3, 0), "even-q", &cell));
    EXPECT(is_at(cell, 3, 2, 0));
    FAILS(inroad_to_axial(cell, "odd", &cell), INROAD_INVALID, "odd-r");
    FAILS(inroad_from_axial(cell, "odd-r", NULL), INROAD_BAD_POINTER, "cell");
}

int main(void) {
    void (*const tests[])(void) = {
        makes_worlds,       follows_edits,
        writes_routes,      writes_fields_on_floors,
        slices_and_cancels, shares_handles_between_threads,
        refuses_bad_input,  carries_out_each_operation,
        converts_axial_coordinates,
    };
    const size_t count = sizeof tests / sizeof *tests;
    OK(inroad_planner_new(&planner));
    OK(inroad_planner_set_threads(planner, 1));
    for (size_t i = 0; i < count; i++) {
        tests[i]();
    }
    inroad_planner_free(planner);
    printf("c: %zu passed, 0 failed\n", count);
    return EXIT_SUCCESS;
}
