//! Reading and writing maps, through the public interface.

mod choice;
mod collision;
mod compatibility;
mod grids;
mod hostile;
mod images;
mod inspect;
mod judge;
mod ldtk;
mod limits;
mod linked;
mod links;
mod manual;
mod moving_ai;
mod project;
mod rasters;
mod saved;
mod scenarios;
mod sheets;
mod stopping;
mod support;
mod text;
mod tiled;
mod writing;
