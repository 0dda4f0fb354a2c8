//! Suggesting the nearest known name for a misspelt one.

/// Words that other tools use, each with the last part of the key that has that meaning here.
const SYNONYMS: [(&str, &str); 6] = [
    ("population", "parents"),
    ("population_size", "parents"),
    ("children", "offspring"),
    ("iterations", "generations"),
    ("agents", "count"),
    ("epochs", "episodes"),
];
const SYNONYM_SIMILARITY: f64 = 0.9;
/// A less similar name is not suggested.
const MIN_SIMILARITY: f64 = 0.6;
const MIN_ABBREVIATION_LENGTH: usize = 4;

/// "did you mean NAME?" for the one of `names` that is nearest to `misspelt`, or else a list of all of them.
pub fn format_suggestion(misspelt: &str, names: &[&str]) -> String {
    let misspelt = misspelt.to_lowercase();
    let candidates = names.iter().map(|name| (measure_similarity(&misspelt, &name.to_lowercase()), name));
    let nearest = candidates.max_by(|(left, _), (right, _)| {
        left.score.total_cmp(&right.score).then(left.whole_name_score.total_cmp(&right.whole_name_score))
    });
    match nearest {
        Some((similarity, name)) if similarity.score >= MIN_SIMILARITY => format!("did you mean {name}?"),
        _ => format!("expected one of {}", names.join(", ")),
    }
}

/// How alike two names are. Both scores are from 0 to 1.
struct Similarity {
    /// Of two dotted keys it compares only the last parts, so a shared group such as `evolution.` adds nothing.
    score: f64,
    /// The tie-break.
    whole_name_score: f64,
}

fn measure_similarity(misspelt: &str, name: &str) -> Similarity {
    let (typed_part, name_part) = (get_last_part(misspelt), get_last_part(name));
    let mut score = if SYNONYMS.contains(&(typed_part, name_part)) {
        SYNONYM_SIMILARITY
    } else {
        strsim::normalized_damerau_levenshtein(typed_part, name_part)
    };
    if typed_part.len() >= MIN_ABBREVIATION_LENGTH && name_part.starts_with(typed_part) {
        score = score.max(MIN_SIMILARITY);
    }
    let whole_name_score = strsim::normalized_damerau_levenshtein(misspelt, name);
    if !(misspelt.contains('.') && name.contains('.')) {
        score = score.max(whole_name_score);
    }
    Similarity { score, whole_name_score }
}

fn get_last_part(key: &str) -> &str {
    key.rsplit('.').next().unwrap_or_default()
}
