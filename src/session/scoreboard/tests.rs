use super::*;

fn results(outcomes: &[Outcome]) -> Results {
    let mut results = Results::default();
    outcomes.iter().for_each(|&outcome| results.add(outcome));
    results
}

#[test]
fn forms_join_as_if_their_results_had_come_one_by_one() {
    for bits in 0..1 << 7 {
        let outcomes: Vec<_> = (0..7).map(|bit| Outcome::won_if(bits >> bit & 1 == 1)).collect();
        let runs = outcomes.chunk_by(|a, b| a == b).filter(|run| run[0] == Outcome::Win);
        assert_eq!(
            results(&outcomes).longest_streak,
            runs.map(|run| run.len() as u64).max().unwrap_or(0)
        );
        for cut in 0..=7 {
            let mut joined = results(&outcomes[..cut]);
            joined.append(results(&outcomes[cut..]));
            assert_eq!(joined, results(&outcomes));
        }
    }
}
