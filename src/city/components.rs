//! Connected components of a graph.

/// The connected components of an undirected graph whose vertices are numbered from 0.
#[derive(Debug)]
pub struct Components {
    /// The component of each vertex. Components are numbered in the order of their lowest vertices.
    labels: Vec<usize>,
    count: usize,
    /// The first of the components with the highest vertex count.
    largest_label: usize,
}

impl Components {
    pub(super) fn new(vertex_count: usize, edges: impl IntoIterator<Item = [impl Into<usize>; 2]>) -> Self {
        let mut neighbours = vec![Vec::new(); vertex_count];
        for [from, to] in edges.into_iter().map(|ends| ends.map(Into::into)) {
            neighbours[from].push(to);
            neighbours[to].push(from);
        }
        let mut labels = vec![None; vertex_count];
        let (mut count, mut largest_label, mut largest_size) = (0, 0, 0);
        for start in 0..vertex_count {
            let (mut stack, mut size) = (vec![start], 0);
            while let Some(vertex) = stack.pop() {
                if labels[vertex].is_none() {
                    labels[vertex] = Some(count);
                    size += 1;
                    stack.extend(&neighbours[vertex]);
                }
            }
            if size > largest_size {
                (largest_label, largest_size) = (count, size);
            }
            count += usize::from(size > 0);
        }
        Self { labels: labels.into_iter().flatten().collect(), count, largest_label }
    }

    /// The number of components.
    pub fn count(&self) -> usize {
        self.count
    }

    /// The index of the component that contains `vertex`.
    pub fn get_label(&self, vertex: impl Into<usize>) -> usize {
        self.labels[vertex.into()]
    }

    /// Whether `vertex` is in the first of the components with the most vertices.
    pub fn is_in_largest(&self, vertex: impl Into<usize>) -> bool {
        self.get_label(vertex) == self.largest_label
    }

    /// A predicate that is true of the vertices connected to any of `sources`.
    pub fn find_reachable<V: Into<usize>, S: IntoIterator<Item = V>>(
        &self,
        sources: S,
    ) -> impl Fn(V) -> bool + use<'_, V, S> {
        let mut has_source = vec![false; self.count];
        for source in sources {
            has_source[self.get_label(source)] = true;
        }
        move |vertex| has_source[self.get_label(vertex)]
    }
}
