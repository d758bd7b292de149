//! The presses that lead to each state, as one graph that the states share.
//!
//! A node is a press after some path, or the choice between two paths of equal cost. Buttons that are
//! not pressed take no node. What leads to the last state is every cheapest plan that the pass met.

use crate::algebra::modular::Frontier;

/// The history is not tidied while it has fewer nodes.
const FEW_NODES: usize = 1 << 12;
const MOST_NODES: usize = 1 << 30;

/// A node's number.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Path(u32);

impl Path {
    pub(super) const EMPTY: Self = Self(0);

    fn at(self) -> usize {
        self.0 as usize
    }
}

#[derive(Clone, Copy)]
struct Node {
    /// Earlier nodes. A press has the same one twice.
    before: [Path; 2],
    /// How many sections it has passed.
    depth: u32,
    /// Of the last of those. A choice has 0.
    presses: u8,
}

impl Node {
    fn before(&self) -> &[Path] {
        &self.before[..if self.presses == 0 { 2 } else { 1 }]
    }
}

pub(super) struct History {
    nodes: Vec<Node>,
    /// How many the last tidying left.
    tidied: usize,
}

/// Plans of one cost. Every node is on one of them, and they all end on the last.
pub(super) struct Paths {
    pub(super) cost: u64,
    nodes: Vec<Node>,
}

impl History {
    pub(super) fn new() -> Self {
        let start = Node { before: [Path::EMPTY; 2], depth: 0, presses: 0 };
        Self { nodes: vec![start], tidied: 0 }
    }

    #[inline(always)]
    fn add(&mut self, node: Node) -> Path {
        self.nodes.push(node);
        Path(self.nodes.len() as u32 - 1)
    }

    #[inline(always)]
    pub(super) fn press(&mut self, before: Path, depth: u32, presses: u8) -> Path {
        self.add(Node { before: [before; 2], depth, presses })
    }

    #[inline(always)]
    pub(super) fn either(&mut self, one: Path, other: Path, depth: u32) -> Path {
        self.add(Node { before: [one, other], depth, presses: 0 })
    }

    /// With room to grow, and with what tidying takes. Too many nodes to number fit no memory.
    pub(super) fn bytes(&self) -> usize {
        let per_node = 2 * size_of::<Node>() + size_of::<Path>();
        if self.nodes.len() < MOST_NODES {
            self.nodes.len().saturating_mul(per_node)
        } else {
            usize::MAX
        }
    }

    pub(super) fn is_untidy(&self) -> bool {
        self.nodes.len() > FEW_NODES + 4 * self.tidied
    }

    /// Drops the nodes that lead to none of the `ends`, and renumbers those.
    pub(super) fn tidy<'a>(&mut self, ends: impl Iterator<Item = &'a mut Path>) {
        const UNUSED: Path = Path(u32::MAX);
        let ends: Vec<&mut Path> = ends.collect();
        let mut renumbered = vec![UNUSED; self.nodes.len()];
        for end in &ends {
            renumbered[end.at()] = Path::EMPTY;
        }
        for (at, node) in self.nodes.iter().enumerate().rev() {
            if renumbered[at] != UNUSED {
                node.before.iter().for_each(|before| renumbered[before.at()] = Path::EMPTY);
            }
        }
        self.tidied = 0;
        for at in 0..self.nodes.len() {
            if renumbered[at] != UNUSED {
                renumbered[at] = Path(self.tidied as u32);
                let node = self.nodes[at];
                let before = node.before.map(|before| renumbered[before.at()]);
                self.nodes[self.tidied] = Node { before, ..node };
                self.tidied += 1;
            }
        }
        self.nodes.truncate(self.tidied);
        for end in ends {
            *end = renumbered[end.at()];
        }
    }

    pub(super) fn into_paths(mut self, mut end: Path, cost: u64) -> Paths {
        self.tidy(std::iter::once(&mut end));
        Paths { cost, nodes: self.nodes }
    }
}

impl Paths {
    /// `None` if there are 2^64 or more.
    pub(super) fn count(&self) -> Option<u64> {
        let mut counts = vec![1u64];
        for node in &self.nodes[1..] {
            let mut before = node.before().iter().map(|before| counts[before.at()]);
            counts.push(before.try_fold(0, u64::checked_add)?);
        }
        counts.pop()
    }

    /// The least as a sequence of buttons, listed by section. Each button in turn gets the fewest presses that any path still has,
    /// and the other paths are cut off.
    pub(super) fn least(&self, frontier: &Frontier) -> Vec<u8> {
        let mut live = Live::new(&self.nodes);
        let button_of = |node: &Node| frontier.sections[node.depth as usize - 1].button;
        let mut presses: Vec<(usize, u8, usize)> = (self.nodes.iter().enumerate())
            .filter(|(_, node)| node.presses > 0)
            .map(|(at, node)| (button_of(node), node.presses, at))
            .collect();
        presses.sort_unstable();

        let mut plan = vec![0; frontier.sections.len()];
        for same_button in presses.chunk_by(|a, b| a.0 == b.0) {
            let depth = self.nodes[same_button[0].2].depth as usize;
            let chosen = &mut plan[depth - 1];
            if live.unpressed[depth] == 0 {
                let fewest = same_button.iter().find(|press| live.has_arc[press.2][0]);
                *chosen = fewest.expect("some path is left").1;
            }
            for &(_, _, node) in same_button.iter().filter(|press| press.1 != *chosen) {
                live.cut(node, 0);
            }
        }
        plan
    }
}

/// The arcs that are still on a whole path. An arc is a node and one of its two sides.
struct Live<'a> {
    nodes: &'a [Node],
    has_arc: Vec<[bool; 2]>,
    /// Each node's arcs to later ones, as a range of `arcs_out`, and how many of them are left.
    first_out: Vec<u32>,
    arcs_out: Vec<(u32, u8)>,
    left_out: Vec<u32>,
    /// By depth, the arcs that pass it without a press.
    unpressed: Vec<u32>,
    waiting: Vec<(usize, usize)>,
}

impl<'a> Live<'a> {
    fn new(nodes: &'a [Node]) -> Self {
        let arcs = || {
            let sides = |(at, node): (usize, &'a Node)| {
                (0..node.before().len()).map(move |side| (at, side))
            };
            nodes.iter().enumerate().skip(1).flat_map(sides)
        };
        let mut live = Self {
            nodes,
            has_arc: vec![[false; 2]; nodes.len()],
            first_out: vec![0; nodes.len() + 1],
            arcs_out: vec![(0, 0); arcs().count()],
            left_out: vec![0; nodes.len()],
            unpressed: vec![0; nodes[nodes.len() - 1].depth as usize + 1],
            waiting: Vec::new(),
        };
        for (node, side) in arcs() {
            live.has_arc[node][side] = true;
            live.left_out[nodes[node].before[side].at()] += 1;
            live.passed(node, side).iter_mut().for_each(|count| *count += 1);
        }
        // Each entry begins at the end of its range, and moves back as the range fills.
        let mut end = 0;
        for (first, count) in live.first_out.iter_mut().zip(live.left_out.iter().chain([&0])) {
            end += count;
            *first = end;
        }
        for (node, side) in arcs() {
            let first = &mut live.first_out[nodes[node].before[side].at()];
            *first -= 1;
            live.arcs_out[*first as usize] = (node as u32, side as u8);
        }
        live
    }

    /// The counts of the depths that an arc passes without a press.
    fn passed(&mut self, node: usize, side: usize) -> &mut [u32] {
        let Node { before, depth, presses } = self.nodes[node];
        let first = self.nodes[before[side].at()].depth as usize + 1;
        &mut self.unpressed[first..depth as usize + usize::from(presses == 0)]
    }

    /// Removes an arc, and all that are then on no whole path.
    fn cut(&mut self, node: usize, side: usize) {
        self.waiting.push((node, side));
        while let Some((node, side)) = self.waiting.pop() {
            if !std::mem::take(&mut self.has_arc[node][side]) {
                continue;
            }
            self.passed(node, side).iter_mut().for_each(|count| *count -= 1);
            if self.has_arc[node] == [false; 2] {
                let later = self.first_out[node] as usize..self.first_out[node + 1] as usize;
                let arcs = self.arcs_out[later].iter();
                self.waiting.extend(arcs.map(|&(node, side)| (node as usize, side.into())));
            }
            let before = self.nodes[node].before[side].at();
            self.left_out[before] -= 1;
            if self.left_out[before] == 0 {
                self.waiting.extend([(before, 0), (before, 1)]);
            }
        }
    }
}
