//! One-point and two-point crossover of variable-length rule sets.

use rand::{Rng, RngExt};

use crate::{
    evolve::{Crossover, RuleLimits},
    swarm::Rule,
};

/// Swaps one segment of each parent, and returns two children whose lengths are within `limits`. The lengths of
/// `parents` must be within `limits` too.
pub fn apply_crossover(
    crossover: Crossover,
    parents: [&[Rule]; 2],
    limits: RuleLimits,
    rng: &mut impl Rng,
) -> [Vec<Rule>; 2] {
    let [parent_a, parent_b] = parents;
    // Redraw until both children fit. Equal cut points in both parents always fit, so the loop terminates.
    loop {
        let [segment_a, segment_b] = match crossover {
            Crossover::OnePoint => parents.map(|parent| draw_tail_segment(parent, rng)),
            Crossover::TwoPoint => draw_aligned_segments(parents, rng),
        };
        let length_a = parent_a.len() + segment_b.count_rule_boundaries() - segment_a.count_rule_boundaries();
        let length_b = parent_b.len() + segment_a.count_rule_boundaries() - segment_b.count_rule_boundaries();
        if limits.allow(length_a) && limits.allow(length_b) {
            return [
                replace_segment(parent_a, segment_a, parent_b, segment_b),
                replace_segment(parent_b, segment_b, parent_a, segment_a),
            ];
        }
    }
}

/// The position before gene `gene_offset` of the rule at `rule_index`.
#[derive(Clone, Copy)]
struct CutPoint {
    rule_index: usize,
    gene_offset: usize,
}

/// The genes between two cut points.
#[derive(Clone, Copy)]
struct GeneSegment {
    start: CutPoint,
    end: CutPoint,
}

impl GeneSegment {
    fn count_rule_boundaries(self) -> usize {
        self.end.rule_index - self.start.rule_index
    }
}

/// One-point crossover: the segment from a random rule boundary to the end of `parent`.
fn draw_tail_segment(parent: &[Rule], rng: &mut impl Rng) -> GeneSegment {
    GeneSegment {
        start: CutPoint { rule_index: rng.random_range(0..=parent.len()), gene_offset: 0 },
        end: CutPoint { rule_index: parent.len(), gene_offset: 0 },
    }
}

/// Two-point crossover: a segment between two random rules of each parent. Both segments have the same gene offsets,
/// so that the children consist of complete rules.
fn draw_aligned_segments(parents: [&[Rule]; 2], rng: &mut impl Rng) -> [GeneSegment; 2] {
    let rule_ranges = parents.map(|parent| {
        let (first, second) = (rng.random_range(0..parent.len()), rng.random_range(0..parent.len()));
        first.min(second)..=first.max(second)
    });
    let mut start_offset = rng.random_range(0..Rule::GENES);
    let mut end_offset = rng.random_range(0..Rule::GENES);
    // A segment within one rule must not end before it starts.
    if start_offset > end_offset && rule_ranges.iter().any(|range| range.start() == range.end()) {
        std::mem::swap(&mut start_offset, &mut end_offset);
    }
    rule_ranges.map(|range| GeneSegment {
        start: CutPoint { rule_index: *range.start(), gene_offset: start_offset },
        end: CutPoint { rule_index: *range.end(), gene_offset: end_offset },
    })
}

/// A copy of `recipient` in which the segment `removed` is replaced by the segment `inserted` of `donor`.
fn replace_segment(recipient: &[Rule], removed: GeneSegment, donor: &[Rule], inserted: GeneSegment) -> Vec<Rule> {
    let GeneSegment { start, end } = removed;
    // Copy complete rules first. Then restore the recipient's genes in the two rules that contain a cut point.
    let partial_rule_count = usize::from(end.gene_offset > 0);
    let donor_rules = &donor[inserted.start.rule_index..inserted.end.rule_index + partial_rule_count];
    let mut child =
        [&recipient[..start.rule_index], donor_rules, &recipient[end.rule_index + partial_rule_count..]].concat();
    if end.gene_offset > 0 {
        let last_rule = &mut child[start.rule_index + inserted.count_rule_boundaries()];
        *last_rule = last_rule.splice_genes(end.gene_offset, recipient[end.rule_index]);
    }
    if start.gene_offset > 0 {
        let first_rule = &mut child[start.rule_index];
        *first_rule = recipient[start.rule_index].splice_genes(start.gene_offset, *first_rule);
    }
    child
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;
    use crate::Key;

    const WIDE_LIMITS: RuleLimits = RuleLimits { initial: 1, min: 1, max: 100 };

    /// Crosses two parents that differ in every gene. Returns one character for each gene of each child: `a` or `b`,
    /// for the parent that it came from.
    fn trace_gene_origins(crossover: Crossover, lengths: [usize; 2], limits: RuleLimits, seed: u64) -> [String; 2] {
        let a = vec!["00000000 hover 0".parse().unwrap(); lengths[0]];
        let b = vec!["#1#1#1#1 fly 315".parse().unwrap(); lengths[1]];
        let format_origins = |rule: &Rule| {
            let is_from_b = |gene: usize| rule.splice_genes(gene + 1, a[0]) != rule.splice_genes(gene, a[0]);
            (0..Rule::GENES).map(|gene| if is_from_b(gene) { 'b' } else { 'a' }).collect::<String>()
        };
        let children = apply_crossover(crossover, [&a, &b], limits, &mut Key(seed).rng());
        children.map(|child| child.iter().map(format_origins).collect())
    }

    #[test]
    fn one_point_crossover_swaps_tails_at_uniform_rule_boundaries() {
        let mut counts = [[0; 4]; 3];
        for seed in 0..20_000 {
            let [first, second] = trace_gene_origins(Crossover::OnePoint, [2, 3], WIDE_LIMITS, seed);
            let cut_a = first.matches('a').count() / 12;
            let cut_b = second.matches('b').count() / 12;
            assert_eq!(first, "a".repeat(12 * cut_a) + &"b".repeat(12 * (3 - cut_b)));
            assert_eq!(second, "b".repeat(12 * cut_b) + &"a".repeat(12 * (2 - cut_a)));
            counts[cut_a][cut_b] += 1;
        }
        // Two of the twelve pairs of cut points would leave a child empty.
        assert_eq!((counts[0][3], counts[2][0]), (0, 0));
        assert_eq!(
            counts.as_flattened().iter().filter(|count| (1850..2150).contains(*count)).count(),
            10,
            "{counts:?}"
        );
    }

    #[test]
    fn two_point_crossover_swaps_one_segment_at_shared_offsets() {
        let mut start_offset_counts = [0; Rule::GENES];
        for seed in 0..5000 {
            let [first, second] = trace_gene_origins(Crossover::TwoPoint, [4, 7], WIDE_LIMITS, seed);
            let both = first.clone() + &second;
            assert_eq!((both.matches('a').count(), both.matches('b').count()), (4 * 12, 7 * 12));
            assert!(!first.trim_matches('a').contains('a') && !second.trim_matches('b').contains('b'));
            let find_offsets = |child: &str, donor| Some((child.find(donor)? % 12, child.rfind(donor)? % 12));
            if let Some(first_offsets) = find_offsets(&first, 'b')
                && let Some(second_offsets) = find_offsets(&second, 'a')
            {
                assert_eq!(first_offsets, second_offsets);
                start_offset_counts[first_offsets.0] += 1;
            }
        }
        assert!(start_offset_counts.iter().all(|&count| count > 150), "{start_offset_counts:?}");
    }

    #[test]
    fn crossover_produces_exactly_the_lengths_within_the_limits() {
        for crossover in [Crossover::OnePoint, Crossover::TwoPoint] {
            let limits = RuleLimits { initial: 5, min: 4, max: 7 };
            let children = (0..500).flat_map(|seed| trace_gene_origins(crossover, [5, 6], limits, seed));
            let lengths: BTreeSet<usize> = children.map(|child| child.len() / 12).collect();
            assert_eq!(lengths, [4, 5, 6, 7].into());
        }
    }
}
