//! The meshes that `convert` writes.

use std::collections::{HashMap, HashSet};

use quader_engine::{Cell, Grid};
use rand::{Rng, SeedableRng};
use rand_pcg::Pcg64;

use super::Scratch;

/// In micrometres.
type Point = [i64; 3];
type Triangle = [Point; 3];

fn triangles(stl: &[u8]) -> Vec<Triangle> {
    let count = u32::from_le_bytes(stl[80..84].try_into().unwrap());
    assert_eq!(stl.len(), 84 + 50 * count as usize);
    let read = |record: &[u8]| {
        let number = |i: usize| f32::from_le_bytes(record[4 * i..][..4].try_into().unwrap());
        let [normal, a, b, c] =
            [0, 3, 6, 9].map(|at| [0, 1, 2].map(|i| (number(at + i) * 1000.0).round() as i64));
        let edge = |to: Point| [0, 1, 2].map(|i| to[i] - a[i]);
        assert!(determinant([normal, edge(b), edge(c)]) > 0, "the normal opposes the winding");
        [a, b, c]
    };
    stl[84..].chunks(50).map(read).collect()
}

fn determinant([a, b, c]: Triangle) -> i64 {
    (0..3).map(|i| a[i] * (b[(i + 1) % 3] * c[(i + 2) % 3] - b[(i + 2) % 3] * c[(i + 1) % 3])).sum()
}

/// In cubic millimetres.
fn volume(mesh: &[Triangle]) -> f64 {
    mesh.iter().copied().map(determinant).sum::<i64>() as f64 / 6e9
}

/// Checks that each edge is run through as often one way as the other, and returns the most times.
fn assert_closed(mesh: &[Triangle]) -> usize {
    let mut edges = HashMap::new();
    for edge in mesh.iter().flat_map(|&[a, b, c]| [(a, b), (b, c), (c, a)]) {
        *edges.entry(edge).or_insert(0) += 1;
    }
    assert!(edges.iter().all(|(&(a, b), times)| edges.get(&(b, a)) == Some(times)));
    edges.into_values().max().unwrap()
}

/// Checks that the triangles round each corner make one ring.
#[track_caller]
fn assert_manifold(mesh: &[Triangle]) {
    assert_eq!(assert_closed(mesh), 1);
    let mut rings: HashMap<Point, HashMap<Point, Point>> = HashMap::new();
    for [hub, from, to] in mesh.iter().flat_map(|&[a, b, c]| [[a, b, c], [b, c, a], [c, a, b]]) {
        rings.entry(hub).or_default().insert(from, to);
    }
    for (hub, ring) in rings {
        let start = *ring.keys().next().unwrap();
        let walk =
            std::iter::successors(Some(start), |at| Some(ring[at]).filter(|&at| at != start));
        assert_eq!(walk.count(), ring.len(), "the surface meets itself at {hub:?}");
    }
}

/// The groups of triangles that hang together.
fn shells(mut mesh: Vec<Triangle>) -> Vec<Vec<Triangle>> {
    let mut shells = Vec::new();
    while let Some(first) = mesh.pop() {
        let (mut shell, mut corners) = (vec![], HashSet::new());
        let mut joined = vec![first];
        while !joined.is_empty() {
            corners.extend(joined.iter().flatten().copied());
            shell.append(&mut joined);
            joined.extend(mesh.extract_if(.., |next| next.iter().any(|at| corners.contains(at))));
        }
        shells.push(shell);
    }
    shells
}

#[test]
fn each_soma_piece_is_a_closed_shell_on_the_bed() {
    let folder = Scratch::with("");
    // A piece without a loop is a core for each cell and a slab for each joint between two.
    for (flags, core, gap) in
        [("", 9.8_f64, 0.2), (" --cell 15 --gap 1", 14.0, 1.0), (" --gap 0", 10.0, 0.0)]
    {
        folder.stdout(&format!("convert soma soma.stl{flags}"));
        let shells = shells(triangles(&folder.file("soma.stl")));
        let mut volumes: Vec<_> = shells.iter().map(|shell| volume(shell)).collect();
        volumes.sort_by(f64::total_cmp);
        assert_eq!(volumes.len(), 7);
        for (volume, cells) in volumes.iter().zip([3.0, 4.0, 4.0, 4.0, 4.0, 4.0, 4.0]) {
            let expected = cells * core.powi(3) + (cells - 1.0) * core.powi(2) * gap;
            assert!((volume - expected).abs() < 1e-6, "{volume} is not {expected}");
        }
        for shell in shells {
            assert_eq!(assert_closed(&shell), 1);
            assert_eq!(shell.iter().flatten().map(|point| point[2]).min(), Some(0));
        }
    }
}

#[test]
fn random_shapes_are_closed_and_lose_just_what_lies_near_their_surface() {
    let mut random = Pcg64::seed_from_u64(7);
    let cube =
        |side: i32| (0..side.pow(3)).map(move |i| [i % side, i / side % side, i / side / side]);
    for _ in 0..20 {
        let cells: Vec<_> = cube(3).filter(|_| random.random_bool(0.7)).collect();
        let listed: String = cells.iter().map(|[x, y, z]| format!(" {x},{y},{z}")).collect();
        let folder = Scratch::with(&format!("piece A\ncells{listed}"));

        folder.stdout("convert p.txt p.stl --cell 5 --gap 2");
        let mesh = triangles(&folder.file("p.stl"));
        assert_eq!(assert_closed(&mesh), 1);
        // A cubic millimetre stays if all its 26 neighbours lie in the shape.
        let inside = |at: [i32; 3]| cells.contains(&at.map(|mm| mm.div_euclid(5)));
        let stays = |at: &[i32; 3]| cube(3).all(|by| inside([0, 1, 2].map(|i| at[i] + by[i] - 1)));
        assert_eq!(volume(&mesh), cube(15).filter(stays).count() as f64);

        folder.stdout("convert p.txt p.stl --cell 5 --gap 0");
        let mesh = triangles(&folder.file("p.stl"));
        assert_manifold(&mesh);
        // Cells that touch only along an edge are parted by a hair.
        assert!((volume(&mesh) - 125.0 * cells.len() as f64).abs() < 0.1);
    }
}

#[test]
fn seen_from_above_a_piece_looks_as_it_was_drawn() {
    let folder = Scratch::with("piece L\n#..\n###");
    folder.stdout("convert p.txt p.stl --gap 0");
    let corners = triangles(&folder.file("p.stl")).concat();
    assert!(corners.contains(&[0, 20_000, 10_000]) && corners.contains(&[30_000, 0, 10_000]));
    assert!(!corners.contains(&[30_000, 20_000, 10_000]));
}

#[test]
fn copies_are_printed_as_far_as_a_packing_can_use_them() {
    let folder = Scratch::with("box 2x3\npiece D copies 0-99\n##");
    folder.stdout("convert p.txt p.stl");
    assert_eq!(shells(triangles(&folder.file("p.stl"))).len(), 3);
}

#[test]
fn unprintable_input_is_named() {
    let folder = Scratch::with("piece A\n#.\n.#");
    folder.says("convert p.txt p.stl", 0, "piece A prints in parts");
    for flags in [
        "--gap 6",
        "--gap -1",
        "--gap nan",
        "--gap 0.0001",
        "--cell 0",
        "--cell inf",
        "--bevel 3",
        "--bevel -1",
    ] {
        folder.says(&format!("convert p.txt p.stl {flags}"), 2, &flags[..5]);
    }
    folder.says("convert p.txt q.xmpuzzle --cell 5", 2, "only to STL");
    folder.says("convert p.txt q.txt --split", 2, "only to STL");
    folder.says("convert p.txt --to stl --split", 2, "name of an output");
    folder.says("convert p.txt p.stl --holder tray", 1, "needs a target");
    folder.says("convert p.txt p.stl --gap 5 --bevel 2.5", 1, "leave nothing");
    Scratch::with("piece M copies 200000\n#").says("convert p.txt p.stl", 1, "the limit for STL");
}

fn mesh_of(puzzle: &str, flags: &str, file: &str) -> Vec<Triangle> {
    let folder = Scratch::with(puzzle);
    folder.stdout(&format!("convert p.txt p.stl {flags}"));
    let mesh = triangles(&folder.file(file));
    assert_manifold(&mesh);
    mesh
}

#[test]
fn cells_that_touch_along_an_edge_or_in_a_point_are_manifold_without_a_gap() {
    let hollow_corners = "##|.#\n#.|##";
    for (drawing, cells) in [("###\n#.#\n##.", 7.0), ("#.|..\n..|.#", 2.0), (hollow_corners, 6.0)] {
        let mesh = mesh_of(&format!("piece A\n{drawing}"), "--gap 0", "p.stl");
        assert!((volume(&mesh) - 1000.0 * cells).abs() < 0.1);
    }
}

#[test]
fn a_bevel_takes_a_prism_off_each_edge() {
    let (side, bevel) = (9.8_f64, 1.0_f64);
    // Of a cube of the bevel's size in each corner, a sixth stays.
    let lost = 12.0 * bevel.powi(2) / 2.0 * (side - 2.0 * bevel) + 8.0 * bevel.powi(3) * 5.0 / 6.0;
    let mesh = mesh_of("piece A\n#", "--bevel 1", "p.stl");
    assert!((volume(&mesh) - (side.powi(3) - lost)).abs() < 1e-6);
}

#[test]
fn a_piece_that_may_be_mirrored_comes_in_both_hands_if_they_differ() {
    let folder = Scratch::with(
        "piece S mirror\n##|.#\n..|..\npiece A mirror\n##|..\n#.|..\npiece K mirror\n##|..\n.#|.#",
    );
    folder.says("convert p.txt p.stl --gap 0", 0, "piece K may be mirrored");
    assert_eq!(shells(triangles(&folder.file("p.stl"))).len(), 4);
    folder.stdout("convert p.txt p.stl --gap 0 --split");
    let [right, left] = ["p-K.stl", "p-K-mirrored.stl"].map(|name| triangles(&folder.file(name)));
    assert_eq!([volume(&right), volume(&left)], [4000.0; 2]);
    let mirrored: HashSet<_> = left.concat().iter().map(|&[x, y, z]| [20_000 - x, y, z]).collect();
    assert_eq!(mirrored, right.concat().into_iter().collect());
}

#[test]
fn split_files_hold_one_piece_each_under_names_that_differ_in_more_than_case() {
    let folder = Scratch::with("piece a copies 2\n##\npiece A\n#\npiece \"../x y\"\n###");
    folder.says("convert p.txt p.stl --gap 0 --split", 0, "wrote p-a.stl");
    for (name, cells) in [("p-a.stl", 4.0), ("p-A-2.stl", 1.0), ("p-B.stl", 3.0)] {
        assert_eq!(volume(&triangles(&folder.file(name))), 1000.0 * cells);
    }
}

#[test]
fn a_holder_leaves_half_the_gap_round_the_target() {
    let (plain, ring) = ("box 3x4x2\npiece M\n#", "target\n###\n#.#\n###\npiece M\n#");
    // Walls and floor are 2 mm thick; the ring's middle is a hollow post.
    let cases = [
        (plain, "box", 34.2 * 44.2 * 22.0 - 30.2 * 40.2 * 20.0),
        (plain, "tray", 34.2 * 44.2 * 8.0 - 30.2 * 40.2 * 6.0),
        (ring, "tray", (34.2 * 34.2 - 5.8 * 5.8) * 8.0 - (30.2 * 30.2 - 9.8 * 9.8) * 6.0),
    ];
    for (puzzle, kind, expected) in cases {
        let mesh = mesh_of(puzzle, &format!("--holder {kind} --split"), &format!("p-{kind}.stl"));
        assert!((volume(&mesh) - expected).abs() < 1e-6, "{kind}: {}", volume(&mesh));
    }
    mesh_of("target\n#.#\n.#.\n#..\npiece M\n#", "--holder box --gap 0", "p.stl");
}

/// A piece and a target of the same connected cells, grown at random.
fn grown(grid: Grid, count: usize, random: &mut Pcg64) -> String {
    let near = (0..125).map(|i| Cell::new(i % 5, i / 5 % 5, i / 25));
    let mut cells = Vec::from_iter(near.filter(|&cell| grid.holds(cell)).take(1));
    while cells.len() < count {
        let next = grid.neighbours(cells[random.random_range(0..cells.len())]);
        let next = next[random.random_range(0..next.len())];
        cells.extend(Some(next).filter(|next| grid.holds(*next) && !cells.contains(next)));
    }
    let listed: String = cells.iter().map(|cell| format!(" {cell}")).collect();
    format!("grid {grid}\ntarget\ncells{listed}\npiece A\ncells{listed}")
}

#[test]
fn pieces_and_holders_of_every_polyhedral_grid_are_manifold() {
    let root_three = 3.0_f64.sqrt();
    // The volume of a cell; those of tetra-octa are a third or a sixth of a cube.
    let grids = [
        (Grid::Cubes, [1.0; 2]),
        (Grid::Hexagons, [root_three / 2.0; 2]),
        (Grid::Triangles, [root_three / 4.0; 2]),
        (Grid::Prisms, [root_three / 4.0; 2]),
        (Grid::Rhombic, [1.0 / 24.0; 2]),
        (Grid::TetraOcta, [1.0 / 6.0, 1.0 / 3.0]),
    ];
    let mut random = Pcg64::seed_from_u64(11);
    for (grid, [least, most]) in grids {
        for count in [14, 40] {
            let puzzle = grown(grid, count, &mut random);
            let cells = |flags| {
                let mesh = mesh_of(&puzzle, &format!("--cell 30 {flags}"), "p.stl");
                volume(&mesh) / 27_000.0 / count as f64
            };
            let [whole, bevelled, loose, both] =
                ["--gap 0", "--gap 0 --bevel 1", "--gap 1", "--gap 1 --bevel 1"].map(cells);
            assert!(whole > least * 0.999 && whole < most * 1.001, "{puzzle}: {whole}");
            assert!(whole > bevelled && bevelled > loose && loose > both && both > whole * 0.6);
            assert!(cells("--gap 1 --holder box") > loose);
        }
    }
}

#[test]
fn balls_are_joined_by_necks_into_one_surface() {
    let puzzle = grown(Grid::Spheres, 4, &mut Pcg64::seed_from_u64(3));
    let mesh = mesh_of(&puzzle, "--cell 20 --gap 1", "p.stl");
    let balls = volume(&mesh) / (std::f64::consts::PI / 6.0 * 19.0_f64.powi(3));
    assert!((3.9..4.3).contains(&balls), "{balls}");
    assert_eq!(shells(mesh).len(), 1);
    mesh_of(&puzzle, "--gap 0 --holder tray", "p.stl");
}
