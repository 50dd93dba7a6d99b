"""The sentence for each code of a verdict."""

PROVIDED = "That holds only if what you expected came from your own records, not from the receipt, and if:"
CONDITIONS = {
    "witnesses_settled": "This one key, this one topic and exactly these witnesses, with none left out, were settled "
    "for this draw before the commitment was made, and the draw is void if no proof is shown.",
    "witness_honest": "At least one of these witnesses is honest, and has a right clock.",
    "phrase_after_id": "You chose the phrase yourself, after receiving this id and no other for this draw, "
    "and the committer could not have guessed it.",
    "id_held_early": "You saw this id, and no other for this draw, by the time that you stated.",
    "topic_settled": "This one key and this one topic were settled for this draw, and known to you, "
    "before the commitment was made.",
    "issuer_honest": "The issuer follows the rules, and the caller cannot reach its key or its log.",
    "list_agreed": "The list and settings are the agreed ones, "
    "and what each entry or number stands for was fixed before the commitment.",
    "only_draw": "No other draw for this decision was agreed or started; one that was dropped or restarted counts.",
    "beacon_honest": "The beacon's operators did not leak or sign the round early.",
    "chain_trusted": "You got this chain's info from a source that the committer does not control.",
    "id_from_announcement": "You took the id from the public announcement that every entrant saw, "
    "and not from this ticket.",
    "ticket_held_early": "You held this ticket, and no other for this draw, by the time that you stated.",
    "entry_unique": "The entry stands for you alone, as your own address does.",
}
WARNINGS = {
    "later_attempt": "This is not the first attempt under its topic, so it can never count as fair.",
    "one_outcome": "This draw had only one possible outcome, so whoever set it up decided the result.",
    "all_chosen": "Every entry that had a chance is a winner, so whoever set it up decided who won.",
    "unequal_weights": "The weights are unequal.",
    "duplicate_entries": "Some entries are listed more than once.",
    "similar_entries": "Some entries look alike.",
    "caller_seed": "The caller chose the seed, and so could know the result beforehand.",
    "other_chain": "The beacon is not drand's quicknet, but a chain that you supplied.",
    "held_before_commitment": "The time that you gave is well before the commitment was made, by its own date. "
    "Check your time and its offset: nobody can hold an id before it exists.",
    "held_too_late": "The time that you gave is not 60 seconds before the round.",
    "list_not_compared": "The list and settings were not compared with agreed ones: check them yourself.",
    "unrevealed_attempts": "Some attempts are not revealed, so their results may have been seen and dropped.",
    "cut_tail_unseen": "Later attempts may have been left off the end. A history cannot show that.",
    "ticket_held_before_commitment": "The time that you gave for the ticket is well before the commitment was made, "
    "by its own date. Check your time and its offset.",
    "ticket_held_too_late": "The time that you gave for the ticket is not 60 seconds before the round.",
    "no_chance": "This ticket had no chance of being drawn, so whoever made the list decided its result.",
    "others_unseen": "The list is sealed, so this does not show that the other entries are real people.",
    "similar_topics": "This issuer has witnessed draws under topics that are nearly the same as this one.",
}
DOUBTS = {
    "one_outcome": WARNINGS["one_outcome"],
    "all_chosen": WARNINGS["all_chosen"],
    "order_matters": "In this kind of draw the order of the list changes who is likely to be with whom, "
    "so whoever sorted the list could steer it.",
    "short_phrase": "The phrase has under six characters, so whoever made the draw could have guessed it, "
    "and prepared the result.",
    "no_chance": WARNINGS["no_chance"],
    "series_broken": "These deals are not one whole series, so something may have been dealt twice, or kept back.",
    "list_changed": "The list changed between deals, so whoever changed it could steer the later ones.",
}

# In a deal, what is already out can leave no choice, and that is nobody's doing if the series is whole.
DEAL_DOUBTS = DOUBTS | {
    "one_outcome": "Only one result was possible in this deal, given what it says was already out.",
    "all_chosen": "This deal took all that was left for it, given what it says was already out.",
}
