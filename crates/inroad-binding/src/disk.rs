//! The requests that need a file system.

use std::path::PathBuf;

use inroad::interface::{Data, Form};
use inroad::{Limits, Planner, Query, Stop};
use inroad_io::answer::{Crs, GeoJson};
use inroad_io::draw::Picture;
use inroad_io::judge::{Cases, Contest};
use inroad_io::{write_file, write_geotiff};

use crate::ask::whole;
use crate::files::Source;
use crate::{Array, Part, Request, Result, Values, World, invalid, wrong_type};

/// Writes a world as a scenario or a map.
pub fn save(request: &mut Request) -> Result<Data> {
    let (world, path) = (request.world()?, request.take::<PathBuf>("path")?);
    world.inputs.spare_all_but_map(&path)?;
    world.scenario(&world.query).save(path).map(|()| Data::Null)
}

/// Writes the picture of a `subject`, which is a world or an answer.
pub fn draw(request: &mut Request, planner: &mut Planner) -> Result<Data> {
    let path: PathBuf = request.take("path")?;
    match request.take_part("subject") {
        Some(Part::World(world)) => {
            world.inputs.spare(&path)?;
            Picture::new(&world.snapshot()).save(path)?;
        }
        Some(Part::Answer(answer)) => {
            answer.inputs.spare(&path)?;
            whole(answer, request, planner)?.picture().save(path)?;
        }
        _ => return Err(wrong_type("only a world or an answer has a picture")),
    }
    Ok(Data::Null)
}

/// Writes an array as a GeoTIFF where a world lies, or answers as GeoJSON in a `crs`. There is one
/// `subject`, or several `subjects` that may have `ids`.
pub fn export(request: &mut Request) -> Result<Data> {
    let (world, path) = (request.world()?, request.take::<PathBuf>("path")?);
    let (map, georeference) = (world.snapshot(), world.georeference.as_ref());
    let check = |suffixes: [&str; 2], shape: &[usize]| {
        let suffix = path.extension().unwrap_or_default().to_string_lossy().to_lowercase();
        let own = [map.height(), map.width()];
        if !suffixes.contains(&suffix.as_str()) {
            return Err(invalid(format!(
                "this is written as .{}, not as \".{suffix}\"",
                suffixes[0]
            )));
        }
        if shape != own {
            return Err(invalid(format!("it has the shape {shape:?}, and the map {own:?}")));
        }
        world.inputs.spare(&path)
    };
    let subjects = match request.arguments.remove("subjects") {
        Some(Data::List(all)) => all.iter().map(|subject| request.part(subject)).collect(),
        _ => vec![request.take_part("subject")],
    };
    if let [Some(Part::Array(Array { shape, values: Values::Numbers(values) }))] = &subjects[..] {
        check(["tif", "tiff"], shape)?;
        let size = (map.width(), map.height());
        write_file(&path, |out| write_geotiff(size, values.iter().copied(), georeference, out))?;
        return Ok(Data::Null);
    }
    check(["geojson", "json"], &[map.height(), map.width()])?;
    let crs = request.take::<Option<String>>("crs")?.map_or(Ok(Crs::Wgs84), |crs| crs.parse())?;
    let ids = request.take::<Option<Vec<String>>>("ids")?.unwrap_or_default();
    let mut file = GeoJson::new(georeference, crs)?;
    for (position, subject) in subjects.iter().enumerate() {
        let Some(Part::Answer(answer)) = subject else {
            return Err(invalid("only an answer, or an array of the map's shape, can be exported"));
        };
        check(["geojson", "json"], &[answer.world.height(), answer.world.width()])?;
        answer.inputs.spare(&path)?;
        let report = answer.report();
        file.add(&ids.get(position).map_or(report, |id| report.end(id)))?;
    }
    write_file(&path, |out| file.write(out)).map(|()| Data::Null)
}

/// Replies with a world for each case of a contest's input.
pub fn read_judge(request: &mut Request) -> Result<Data> {
    let contest: Contest = request.take::<String>("contest")?.parse()?;
    let crossings_are_cliffs = request.take("crossings_are_cliffs")?;
    if crossings_are_cliffs && contest != Contest::Boj16137 {
        return Err(invalid(format!("`crossings_are_cliffs` is for boj16137, not {contest}")));
    }
    let source = Source::new(request.options()?, request)?;
    let cases = Cases::new(contest, &source.path, &source.bytes[..]);
    let (limits, mut worlds) = (request.host.watch(Limits::new(), None), Vec::new());
    for case in cases.crossings_are_cliffs(crossings_are_cliffs) {
        if limits.is_cancelled() {
            return Err(Stop::Cancelled.into());
        }
        worlds.push(request.give(World::of_scenario(case?, source.inputs.clone())?));
    }
    Ok(Data::List(worlds))
}

/// Replies with each map of a Moving AI `.scen` file, and the start, goal and length of its trials.
pub fn read_scen(request: &mut Request) -> Result<Data> {
    let source = Source::new(request.options()?, request)?;
    let batches = source.reader.read_scen(&source.path, &source.bytes, source.files())?;
    Ok(Data::list(batches.into_iter().map(|batch| {
        let trials = batch.trials.iter().map(|trial| {
            Data::list([trial.start.write(), trial.goal.write(), Data::Real(trial.length)])
        });
        let world = World::new(batch.world, Query::new(), source.inputs.with_maps([&*batch.map]));
        Data::list([request.give(world), Data::list(trials)])
    })))
}
