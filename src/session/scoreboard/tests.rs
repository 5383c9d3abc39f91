use super::*;

fn form(results: &[Outcome]) -> Form {
    let mut form = Form::default();
    results.iter().for_each(|&outcome| form.add(outcome));
    form
}

#[test]
fn forms_join_as_if_their_results_had_come_one_by_one() {
    for bits in 0..1 << 7 {
        let results: Vec<_> = (0..7).map(|bit| Outcome::won_if(bits >> bit & 1 == 1)).collect();
        let runs = results.chunk_by(|a, b| a == b).filter(|run| run[0] == Outcome::Win);
        assert_eq!(
            form(&results).longest_streak,
            runs.map(|run| run.len() as u64).max().unwrap_or(0)
        );
        for cut in 0..=7 {
            let mut joined = form(&results[..cut]);
            joined.append(form(&results[cut..]));
            assert_eq!(joined, form(&results));
        }
    }
}
