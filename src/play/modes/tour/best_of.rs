//! The mean worth of a player's favourite among things that are drawn at random. Those that are
//! liked equally are taken equally often.

#[derive(Clone, Copy)]
pub struct Weighed {
    pub liking: f64,
    pub worth: f64,
}

/// With so many drawn from one pile.
pub fn one_pile(mut pile: Vec<Weighed>, drawn: usize) -> f64 {
    pile.sort_unstable_by(|a, b| a.liking.total_cmp(&b.liking));
    let ways =
        |among: usize| (0..drawn).map(|taken| among.saturating_sub(taken) as f64).product::<f64>();
    let mut liked_less = 0;
    let mut sum = 0.0;
    for equals in pile.chunk_by(|a, b| a.liking == b.liking) {
        let worth = equals.iter().map(|card| card.worth).sum::<f64>() / equals.len() as f64;
        sum += worth * (ways(liked_less + equals.len()) - ways(liked_less));
        liked_less += equals.len();
    }
    sum / ways(pile.len())
}

/// With one drawn from each of three piles.
pub fn three_piles(piles: [Vec<Weighed>; 3]) -> f64 {
    let chance_of_a_card = piles.each_ref().map(|pile| 1.0 / pile.len() as f64);
    let mut cards: Vec<(usize, Weighed)> =
        (0..3).flat_map(|pile| piles[pile].iter().map(move |&card| (pile, card))).collect();
    cards.sort_unstable_by(|(_, a), (_, b)| a.liking.total_cmp(&b.liking));
    // For each pile, the chance that its card is liked less than the ones in hand.
    let mut less = [0.0; 3];
    let mut sum = 0.0;
    for equals in cards.chunk_by(|(_, a), (_, b)| a.liking == b.liking) {
        let mut equal = [0.0; 3];
        equals.iter().for_each(|&(pile, _)| equal[pile] += chance_of_a_card[pile]);
        for &(pile, card) in equals {
            let [a, b] = [(pile + 1) % 3, (pile + 2) % 3];
            let beats_both = less[a] * less[b];
            let ties_with_one = less[a] * equal[b] + equal[a] * less[b];
            let ties_with_both = equal[a] * equal[b];
            let taken = beats_both + ties_with_one / 2.0 + ties_with_both / 3.0;
            sum += card.worth * chance_of_a_card[pile] * taken;
        }
        (0..3).for_each(|pile| less[pile] += equal[pile]);
    }
    sum
}
