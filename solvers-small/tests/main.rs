//! Both solvers. The tests are one program, since each costs a link.

mod cryptarithm;
mod hourglass;
