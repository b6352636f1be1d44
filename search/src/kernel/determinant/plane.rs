//! A cover of two-cell rows as a graph in the plane, with Kasteleyn's directions.

use std::collections::BTreeMap;

use crate::cover::Cover;

/// Two cells, and the number of rows that cover just them.
#[derive(Clone, Copy)]
pub struct Edge {
    pub from: usize,
    pub to: usize,
    pub ways: i64,
}

/// Each edge is two *sides*, `2 * edge` along it and `2 * edge + 1` against it.
struct Graph {
    edges: Vec<Edge>,
    /// For each cell, the sides that leave it.
    leaving: Vec<Vec<usize>>,
}

impl Graph {
    fn new(cells: usize, edges: Vec<Edge>) -> Self {
        let mut leaving = vec![Vec::new(); cells];
        for (index, edge) in edges.iter().enumerate() {
            leaving[edge.from].push(2 * index);
            leaving[edge.to].push(2 * index + 1);
        }
        Self { edges, leaving }
    }

    fn head(&self, side: usize) -> usize {
        let edge = self.edges[side / 2];
        if side.is_multiple_of(2) { edge.to } else { edge.from }
    }

    /// Each cell with the side that leads to it, in an order in which it follows that side's tail.
    fn forest(&self) -> Vec<(usize, Option<usize>)> {
        forest(self.leaving.len(), |cell| self.leaving[cell].iter().map(|&it| (self.head(it), it)))
    }

    /// The sides around each face, if those at each cell are sorted by their angle.
    fn faces(&self) -> Vec<Vec<usize>> {
        let mut next = vec![None; 2 * self.edges.len()];
        for sides in &self.leaving {
            let later = sides.iter().cycle().skip(1);
            sides.iter().zip(later).for_each(|(&side, &later)| next[side ^ 1] = Some(later));
        }
        let face = |start: usize| {
            let mut side = start;
            Vec::from_iter(std::iter::from_fn(|| next[side].take().inspect(|&later| side = later)))
        };
        (0..2 * self.edges.len()).map(face).filter(|sides| !sides.is_empty()).collect()
    }
}

/// Visits all `nodes` by breadth. Gives each with the link that led to it, which a root lacks.
fn forest<I: Iterator<Item = (usize, usize)>>(
    nodes: usize,
    links: impl Fn(usize) -> I,
) -> Vec<(usize, Option<usize>)> {
    let (mut seen, mut order, mut next) = (vec![false; nodes], Vec::new(), 0);
    for root in 0..nodes {
        order.extend((!std::mem::replace(&mut seen[root], true)).then_some((root, None)));
        while let Some(&(node, _)) = order.get(next) {
            let unseen = links(node).filter(|link| !std::mem::replace(&mut seen[link.0], true));
            order.extend(unseen.map(|(node, link)| (node, Some(link))));
            next += 1;
        }
    }
    order
}

/// The edges, directed so that an odd number of them run along each face but one of every
/// component. `None` unless straight lines between the cells show the graph to be plane.
pub fn directed_edges(cover: &Cover) -> Option<Vec<Edge>> {
    let flat = cover.boxed().0.axes().iter().position(|&side| side == 1)?;
    let point =
        |cell: usize| [1, 2].map(|i| i64::from(cover.positions[cell].axes()[(flat + i) % 3]));
    let mut ways = BTreeMap::new();
    for row in cover.ids().map(|id| cover.row(id)).filter(|row| cover.quotas[row.piece].max > 0) {
        *ways.entry([0, 1].map(|end| usize::from(row.cells[end]))).or_default() += 1;
    }
    let edges = ways.into_iter().map(|([from, to], ways)| Edge { from, to, ways });
    let mut graph = Graph::new(cover.cell_count(), edges.collect());
    for cell in 0..cover.cell_count() {
        let mut sides = std::mem::take(&mut graph.leaving[cell]);
        let step =
            |side: usize| [0, 1].map(|axis| point(graph.head(side))[axis] - point(cell)[axis]);
        sides.sort_by(|&a, &b| {
            let (a, b) = (step(a), step(b));
            (a < [0, 0]).cmp(&(b < [0, 0])).then((a[1] * b[0]).cmp(&(a[0] * b[1])))
        });
        graph.leaving[cell] = sides;
    }

    // By Euler's formula, each edge outside a spanning forest of a plane graph adds a face.
    let (faces, trees) = (graph.faces(), graph.forest());
    let mut is_spanning = vec![false; graph.edges.len()];
    trees.iter().filter_map(|it| it.1).for_each(|side| is_spanning[side / 2] = true);
    let outer = trees.iter().filter(|it| it.1.is_none() && !graph.leaving[it.0].is_empty()).count();
    (faces.len() == outer + is_spanning.iter().filter(|&&it| !it).count()).then_some(())?;

    // Those edges join the faces to a forest too. From its leaves on, each face has one left to turn.
    let mut face_of = vec![0; 2 * graph.edges.len()];
    for (face, sides) in faces.iter().enumerate() {
        sides.iter().for_each(|&side| face_of[side] = face);
    }
    let crossings = |face: usize| {
        let sides = faces[face].iter().filter(|&&side| !is_spanning[side / 2]);
        sides.map(|&side| (face_of[side ^ 1], side / 2))
    };
    let mut is_turned = vec![false; graph.edges.len()];
    for (face, edge) in forest(faces.len(), crossings).into_iter().rev() {
        let along =
            faces[face].iter().filter(|&&side| is_turned[side / 2] == (side % 2 == 1)).count();
        edge.into_iter().for_each(|edge| is_turned[edge] = along % 2 == 0);
    }
    let direct = |(edge, is_turned): (Edge, bool)| match is_turned {
        true => Edge { from: edge.to, to: edge.from, ..edge },
        false => edge,
    };
    Some(graph.edges.into_iter().zip(is_turned).map(direct).collect())
}

/// A colour for each cell such that every edge joins both, if there is one.
pub fn two_colours(cells: usize, edges: &[Edge]) -> Option<Vec<bool>> {
    let (graph, mut colours) = (Graph::new(cells, edges.to_vec()), vec![false; cells]);
    for (cell, side) in graph.forest() {
        colours[cell] = side.is_some_and(|side| !colours[graph.head(side ^ 1)]);
    }
    edges.iter().all(|edge| colours[edge.from] != colours[edge.to]).then_some(colours)
}
