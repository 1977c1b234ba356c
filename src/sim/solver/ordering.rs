//! Chooses the order in which a sparse solve eliminates the nodes.
//!
//! Eliminating a node couples all its neighbours to each other. Taking next the node with the fewest neighbours
//! keeps that fill small: it is the minimum degree ordering of Tinney and Walker (1967).

use std::ops::Range;

use crate::sim::constraints::Edge;

/// The end of a list.
const NONE: u32 = u32::MAX;

/// What an ordering may cost before it is given up.
#[derive(Clone, Copy, Debug)]
pub struct Limits {
    /// Blocks in the factors, below their diagonal.
    pub blocks: usize,
    /// Neighbours looked at, which is about twice the block products that factoring will take.
    pub work: usize,
}

/// An order of elimination, and where the factors then have blocks.
#[derive(Debug, Default)]
pub struct Ordering {
    /// The node that is eliminated in each turn.
    pub nodes: Vec<u32>,
    /// The turn of each node.
    pub turns: Vec<u32>,
    /// Column after column: its own turn, and then the later turns that it is coupled to, in rising order.
    pub later: Vec<u32>,
    /// For each block below the diagonal, with itself and with each below it: the place in `later` of their product.
    pub targets: Vec<u32>,
    /// One for each node.
    pub places: Vec<Places>,
    /// Where each column starts in `later`, and where the last one ends.
    starts: Vec<u32>,
    graph: Graph,
    queue: Queue,
}

/// Where the blocks of a node's own row are in [`Ordering::later`].
#[derive(Clone, Copy, Debug)]
pub struct Places {
    pub diagonal: u32,
    /// It is out of range if the node is not coupled to the next.
    pub with_next: u32,
    /// The node is eliminated after the next.
    pub is_after_next: bool,
}

impl Ordering {
    /// Orders a graph whose edges are each listed once. Says whether that kept within the limits.
    pub fn find(&mut self, count: usize, edges: &[Edge], limits: Limits) -> bool {
        let Self { nodes, turns, later, starts, graph, queue, targets, .. } = self;
        graph.build(count, edges);
        refill(turns, count, 0);
        refill(starts, 1, 0);
        nodes.clear();
        later.clear();
        queue.clear(count);
        (0..count as u32).for_each(|node| queue.push(node, graph.neighbours(node).len()));
        let mut work = 0;
        while nodes.len() < count
            && let Some(node) = queue.pop()
        {
            turns[node as usize] = nodes.len() as u32;
            nodes.push(node);
            later.push(node);
            later.extend_from_slice(graph.neighbours(node));
            starts.push(later.len() as u32);
            let column = &later[later.len() - graph.neighbours(node).len()..];
            for &neighbour in column {
                let degree = graph.replace(neighbour, node, column);
                queue.push(neighbour, degree);
                work += degree;
            }
            if work > limits.work || later.len() - nodes.len() > limits.blocks {
                return false;
            }
        }
        later.iter_mut().for_each(|node| *node = turns[*node as usize]);
        starts.windows(2).for_each(|ends| later[ends[0] as usize + 1..ends[1] as usize].sort_unstable());
        targets.clear();
        // With room to spare, one more contact seldom makes a warm step allocate.
        targets.reserve(4 * count);
        for column in starts.windows(2).map(|ends| &later[ends[0] as usize + 1..ends[1] as usize]) {
            for (i, &other) in column.iter().enumerate() {
                // The rest of this column is part of the other's, in the same order.
                let mut place = starts[other as usize];
                targets.push(place);
                for &turn in &column[i + 1..] {
                    while later[place as usize] != turn {
                        place += 1;
                    }
                    targets.push(place);
                }
            }
        }
        self.find_places();
        true
    }

    fn find_places(&mut self) {
        let mut places = std::mem::take(&mut self.places);
        places.clear();
        places.extend(self.turns.iter().enumerate().map(|(node, &turn)| {
            let next = self.turns.get(node + 1).copied();
            Places {
                diagonal: self.starts[turn as usize],
                with_next: next.and_then(|next| self.place(turn, next)).map_or(NONE, |place| place as u32),
                is_after_next: Some(turn) > next,
            }
        }));
        self.places = places;
    }

    /// The places in `later` of one turn's column.
    #[inline]
    pub fn column(&self, turn: usize) -> Range<usize> {
        self.starts[turn] as usize..self.starts[turn + 1] as usize
    }

    /// The place of the block between two turns, if the factors have one.
    #[inline]
    pub fn place(&self, a: u32, b: u32) -> Option<usize> {
        let Range { start, end } = self.column(a.min(b) as usize);
        self.later[start + 1..end].iter().position(|&turn| turn == a.max(b)).map(|place| start + 1 + place)
    }
}

pub fn refill<T: Clone>(list: &mut Vec<T>, count: usize, value: T) {
    list.clear();
    list.resize(count, value);
}

/// The couplings between the nodes that are left.
#[derive(Debug, Default)]
struct Graph {
    lists: Vec<List>,
    /// Every node's neighbours, in one store so that a warm step allocates nothing.
    store: Vec<u32>,
    /// For each node, the latest `visit` that came across it.
    seen: Vec<usize>,
    visit: usize,
}

/// One node's part of [`Graph::store`].
#[derive(Clone, Copy, Debug, Default)]
struct List {
    start: usize,
    count: usize,
    room: usize,
}

impl Graph {
    fn build(&mut self, count: usize, edges: &[Edge]) {
        // A little room to spare saves moving most lists.
        refill(&mut self.lists, count, List { room: 4, ..List::default() });
        edges.iter().flat_map(|edge| edge.nodes()).for_each(|node| self.lists[node as usize].room += 1);
        let mut total = 0;
        for list in &mut self.lists {
            (list.start, total) = (total, total + list.room);
        }
        refill(&mut self.store, total, 0);
        for (node, neighbour) in edges.iter().map(|edge| edge.nodes()).flat_map(|[a, b]| [(a, b), (b, a)]) {
            let list = &mut self.lists[node as usize];
            self.store[list.start + list.count] = neighbour;
            list.count += 1;
        }
        refill(&mut self.seen, count, 0);
        self.visit = 0;
    }

    #[inline]
    fn neighbours(&self, node: u32) -> &[u32] {
        let list = self.lists[node as usize];
        &self.store[list.start..list.start + list.count]
    }

    /// Gives a node some neighbours in place of one that has gone, and returns how many different ones it then has.
    #[inline(always)]
    fn replace(&mut self, node: u32, gone: u32, added: &[u32]) -> usize {
        let list = &mut self.lists[node as usize];
        if list.count + added.len() > list.room {
            let start = self.store.len();
            self.store.extend_from_within(list.start..list.start + list.count);
            (list.start, list.room) = (start, 2 * (list.count + added.len()));
            self.store.resize(start + list.room, 0);
        }
        self.visit += 1;
        let (neighbours, seen, visit) = (&mut self.store[list.start..][..list.room], &mut self.seen[..], self.visit);
        (seen[node as usize], seen[gone as usize]) = (visit, visit);
        let mut kept = 0;
        let mut is_new = |other: u32| usize::from(std::mem::replace(&mut seen[other as usize], visit) != visit);
        for place in 0..list.count {
            neighbours[kept] = neighbours[place];
            kept += is_new(neighbours[place]);
        }
        for &other in added {
            neighbours[kept] = other;
            kept += is_new(other);
        }
        list.count = kept;
        kept
    }
}

/// Nodes by degree, the least first. A node whose neighbours change is pushed again, and so goes behind the others
/// of its degree. Turns that follow each other are then seldom coupled, and a processor can overlap them.
#[derive(Debug, Default)]
struct Queue {
    /// The first and the last item of each degree.
    ends: Vec<(u32, u32)>,
    /// (node, the next item of the same degree)
    items: Vec<(u32, u32)>,
    /// For each node, the only one of its items that counts.
    latest: Vec<u32>,
    min: usize,
}

impl Queue {
    fn clear(&mut self, nodes: usize) {
        refill(&mut self.ends, nodes, (NONE, NONE));
        refill(&mut self.latest, nodes, NONE);
        self.items.clear();
        self.min = 0;
    }

    #[inline]
    fn push(&mut self, node: u32, degree: usize) {
        let ((first, last), item) = (&mut self.ends[degree], self.items.len() as u32);
        *(if *first == NONE { first } else { &mut self.items[*last as usize].1 }) = item;
        (*last, self.latest[node as usize]) = (item, item);
        self.items.push((node, NONE));
        self.min = self.min.min(degree);
    }

    #[inline]
    fn pop(&mut self) -> Option<u32> {
        loop {
            self.min += self.ends[self.min..].iter().position(|&(first, _)| first != NONE)?;
            let item = self.ends[self.min].0;
            let (node, next) = self.items[item as usize];
            self.ends[self.min].0 = next;
            if self.latest[node as usize] == item {
                return Some(node);
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn blocks(count: u32, edges: &[[u32; 2]]) -> usize {
        let edges: &Vec<_> = &edges.iter().map(|edge| Edge::new(edge.map(|node| node as usize))).collect();
        let mut ordering = Ordering::default();
        assert!(ordering.find(count as usize, edges, Limits { blocks: usize::MAX, work: usize::MAX }));
        ordering.later.len() - count as usize
    }

    #[test]
    fn a_tree_has_no_fill_however_it_is_numbered() {
        let edges: Vec<_> = (1..500).map(|node| [node, node / 7]).collect();
        assert_eq!(blocks(500, &edges), 499);
    }

    #[test]
    fn a_heap_ten_times_as_wide_has_about_ten_times_the_blocks() {
        // Ten rows, numbered along the rows. As a band, the wider would have a hundred times the blocks.
        let heap = |width: u32| {
            let beside = (0..10 * width).filter(|node| node % width > 0).map(|node| [node, node - 1]);
            let below = (width..10 * width).map(|node| [node, node - width]);
            blocks(10 * width, &beside.chain(below).collect::<Vec<_>>())
        };
        assert!(heap(300) < 12 * heap(30), "{} {}", heap(300), heap(30));
    }
}
