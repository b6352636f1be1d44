//! The command line, as users run it. The tests are one program, since each costs a link.

mod batch;
mod bench;
mod checkpoint;
mod commands;
mod cryptarithm;
mod files;
mod folder;
mod hourglass;
mod manual;
mod pictures;
mod turns;
