//! Intervals, paired differences and verdicts.

use rand::RngExt;
use rand_distr::StandardNormal;
use ruleswarm::{
    Key,
    statistics::{Estimate, PairedDifference, Verdict},
};

fn create_difference(differences: impl IntoIterator<Item = f64>) -> PairedDifference {
    PairedDifference::new(differences.into_iter().map(|difference| (difference, 0.0)))
}

#[test]
fn estimate_of_equal_values_has_no_margin() {
    for values in [&[1.0, 1.0][..], &[0.0; 9], &[0.1; 400], &[0.1 + 0.2, 0.3, 0.3], &[7.0], &[]] {
        for estimate in [Estimate::of(values.to_vec()), Estimate::while_watched(values.to_vec())] {
            assert_eq!((estimate.margin, estimate.sign()), (None, None), "{values:?}");
        }
    }
    assert!(Estimate::of([0.1, 0.1 + 1e-9]).margin.is_some());
}

#[test]
fn paired_difference_ignores_rounding_of_its_operands() {
    let baselines = || (1..50).map(|index| 1e4 * f64::from(index) / 7.0);
    let constant = PairedDifference::new(baselines().map(|baseline| (baseline + 0.001, baseline)));
    assert_eq!(constant.estimate_mean().margin, None);
    let tied = PairedDifference::new(baselines().map(|baseline| (baseline * 0.1 * 10.0, baseline)));
    assert_eq!(tied.estimate_mean(), Estimate { mean: 0.0, margin: None });
}

#[test]
fn estimate_display_never_shows_zero_margin() {
    let format = |mean, margin| format!("{:.1}", Estimate { mean, margin });
    assert_eq!(format(0.013, Some(0.04)), "0.01 ± 0.04");
    assert_eq!(format(2.26, Some(0.06)), "2.3 ± 0.1");
    assert_eq!(format(6.0, Some(0.0)), "6.0");
    assert_eq!(format(f64::NAN, None), "n/a");
}

#[test]
fn judge_claim_contradicts_only_past_the_threshold() {
    let judge = |mean: f64| {
        // The 95% margin is 14.3.
        let difference = create_difference([41.7, -41.7].repeat(18).into_iter().map(|noise| mean + noise));
        Verdict::judge_claim(&[difference], -20.0)
    };
    assert_eq!([-5.0, -15.2, -33.0, -35.0].map(judge), {
        use Verdict::*;
        [Supported, Inconclusive, Inconclusive, Contradicted]
    });
    assert_eq!(Verdict::judge_claim(&[], 0.0), Verdict::Inconclusive);
    assert_eq!(Verdict::judge_claim(&[create_difference([1.0; 20])], 0.0), Verdict::Inconclusive);
}

#[test]
fn judge_claim_corrects_for_the_number_of_intervals() {
    let mut rng = Key(1).rng();
    let (mut contradicted_count, mut uncorrected_count) = (0, 0);
    for _ in 0..2000 {
        let ties = [(); 6].map(|()| create_difference((0..20).map(|_| rng.sample(StandardNormal))));
        contradicted_count += u32::from(Verdict::judge_claim(&ties, 0.0) == Verdict::Contradicted);
        uncorrected_count +=
            u32::from(ties.iter().any(|tie| tie.estimate_mean().sign().is_some_and(|sign| sign.is_lt())));
    }
    assert!(
        (25..75).contains(&contradicted_count) && uncorrected_count > 220,
        "{contradicted_count}, {uncorrected_count}"
    );
}
