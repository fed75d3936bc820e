"""What both games share: cards, chips, options, errors and the shape of a round."""
