//! What a cover asks of a kernel beyond single pieces that fill every cell.

/// A kernel gets a cover with one of these only if it [declares](crate::Method::abilities) that it can meet it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Need {
    /// Rows may share a spot if they give it the same colour.
    Colours,
    /// Some marks must come on a number of rows within a range.
    Demands,
    /// Some cells may stay empty.
    Holes,
    /// A piece may come more than once, or not at all.
    Ranges,
    /// A row stands for several copies that a symmetry ties together.
    TiedRows,
}

impl Need {
    /// What a kernel without this ability has to be given.
    pub(crate) fn lacking(self) -> &'static str {
        match self {
            Self::Colours => "items with no colours",
            Self::Demands => "items with no multiplicities",
            Self::Holes => "a target with no holes",
            Self::Ranges => "pieces that are each used exactly once",
            Self::TiedRows => "placements that no symmetry ties together",
        }
    }
}

#[cfg(test)]
mod tests {
    use crate::kernel::{BITSET, CLASSIC, MERGING, REFERENCE, SLICED, SPARSE, SWEEP};
    use crate::{Cover, Paint, Position, Quota};

    #[test]
    fn only_a_kernel_that_declares_colours_takes_a_painted_cover() {
        let quota = Quota { min: 1, max: 1, size: 1 };
        let mut cover = Cover::new(vec![Position::default()], vec![quota], None);
        cover.push(0, 1, [0]);
        let others = [CLASSIC, MERGING, REFERENCE, SLICED, SPARSE, SWEEP];
        assert!(others.iter().all(|kernel| kernel.objection(&cover).is_none()));
        cover.paint([Paint { spot: 0, colour: 1 }]);
        assert!(others.iter().all(|it| it.objection(&cover) == Some("items with no colours")));
        assert_eq!(BITSET.objection(&cover), None);
    }
}
