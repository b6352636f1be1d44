//! The flags that change all pieces of a puzzle, or all cells of its target.

use quader_engine::format::Copies;
use quader_engine::{Freedom, Puzzle, Wrap};

// A doc comment here would replace each command's own help.
#[derive(Clone, Copy, Debug, Default, clap::Args)]
pub struct FreedomFlags {
    /// Never turn a flat piece over. For both hands of each, use a set such as one-sided-pentominoes
    #[arg(long, conflicts_with = "mirror")]
    pub one_sided: bool,
    /// Let every piece be used as its mirror image too
    #[arg(long)]
    mirror: bool,
    /// Only shift the pieces, and never turn them
    #[arg(long, conflicts_with_all = ["one_sided", "mirror"])]
    no_turn: bool,
    /// Use each piece so many times
    #[arg(long, value_name = "N|A-B|any")]
    copies: Option<Copies>,
    /// Let any cell of the target stay empty
    #[arg(long)]
    pub optional: bool,
    /// Join opposite sides of the target: x makes a ring, xy a torus
    #[arg(long, value_name = "x|xy|xyz")]
    wrap: Option<Wrap>,
}

impl FreedomFlags {
    /// Fixed pieces stay as they are.
    pub fn apply(self, puzzle: &mut Puzzle) {
        let freedom = self.one_sided.then_some(Freedom::OneSided);
        let freedom = freedom.or(self.mirror.then_some(Freedom::Mirror));
        let freedom = freedom.or(self.no_turn.then_some(Freedom::NoTurn));
        puzzle.restyle_pieces(self.copies, freedom);
        puzzle.target.cells.iter_mut().for_each(|cell| cell.optional |= self.optional);
        puzzle.wrap = self.wrap.unwrap_or(puzzle.wrap);
    }

    pub fn change_something(self) -> bool {
        self.one_sided
            || self.mirror
            || self.no_turn
            || self.copies.is_some()
            || self.optional
            || self.wrap.is_some()
    }
}
