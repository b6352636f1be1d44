//! Holds the vector operations against their portable twins. WebAssembly has no test runner, so a
//! build with the feature `twins` can ask for this too.

use rand::{Rng, SeedableRng};

use super::*;

/// The results of every operation on two lines.
struct Results(Line, Line, u32);

impl WithSimd for Results {
    type Output = Vec<Vec<u64>>;
    fn with<S: Simd>(self, simd: S) -> Self::Output {
        let Self(first, second, shift) = self;
        let (a, b) = (simd.load(&first), simd.load(&second));
        let blocks = [
            a & b,
            a | b,
            a ^ b,
            !a,
            a.plus(b),
            (a & b).without_lowest(),
            a.shift_up(shift),
            a.shift_down(shift),
            simd.splat(first.0[0]),
        ];
        let mut results: Vec<_> = blocks.iter().map(|block| block.store().0.to_vec()).collect();
        let mut out = [0; 8];
        let kept = a.where_zero(a & b).write(&mut out);
        results.push(out[..kept].to_vec());
        let kept = a.where_set(a & b).write(&mut out);
        results.push(out[..kept].to_vec());
        let added = second.0.chunks(S::SLOT).flat_map(|masks| {
            let kept = simd.join_disjoint(first.0[0], masks).write(&mut out);
            out[..kept].to_vec()
        });
        results.push(added.collect());
        results
    }
}

/// Each instruction set that is available, and whether it gives what the portable one does.
pub fn compare() -> Vec<(Isa, bool)> {
    let agrees = |isa| {
        let mut random = rand_pcg::Pcg64::seed_from_u64(1);
        (0..2000).all(|round| {
            let mut line = || {
                Line(std::array::from_fn(|_| {
                    (0..3).fold(!0, |word, _| word & random.random::<u64>())
                }))
            };
            let (a, b) = (line(), line());
            dispatch(isa, Results(a, b, round % 64)) == Results(a, b, round % 64).with(Portable)
        })
    };
    Isa::available().map(|isa| (isa, agrees(isa))).collect()
}

#[test]
fn every_instruction_set_agrees_with_the_portable_one() {
    compare().into_iter().for_each(|(isa, agrees)| assert!(agrees, "{isa}"));
}
