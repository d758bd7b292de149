//! Disjoint sets of numbers, by union and find.

pub(crate) struct UnionFind {
    leaders: Vec<u32>,
}

impl UnionFind {
    pub(crate) fn new(count: usize) -> Self {
        Self { leaders: (0..count as u32).collect() }
    }

    #[inline]
    fn leader(&mut self, mut member: u32) -> u32 {
        while self.leaders[member as usize] != member {
            self.leaders[member as usize] = self.leaders[self.leaders[member as usize] as usize];
            member = self.leaders[member as usize];
        }
        member
    }

    /// Returns the leader of both.
    #[inline]
    pub(crate) fn join(&mut self, a: u32, b: u32) -> u32 {
        let a = self.leader(a);
        let b = self.leader(b);
        self.leaders[a.max(b) as usize] = a.min(b);
        a.min(b)
    }

    /// The sets, smallest first.
    pub(crate) fn groups(mut self) -> Vec<Vec<usize>> {
        let mut groups = vec![Vec::new(); self.leaders.len()];
        (0..groups.len())
            .for_each(|member| groups[self.leader(member as u32) as usize].push(member));
        groups.retain(|group| !group.is_empty());
        groups.sort_by_cached_key(Vec::len);
        groups
    }
}
