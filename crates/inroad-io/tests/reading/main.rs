//! Reading and writing maps, through the public interface.

mod compatibility;
mod grids;
mod hostile;
mod images;
mod inspect;
mod judge;
mod ldtk;
mod limits;
mod manual;
mod moving_ai;
mod saved;
mod scenarios;
mod support;
mod text;
mod tiled;
mod writing;
