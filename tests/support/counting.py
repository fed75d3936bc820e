from twentyone.games.casino.counting.files import read_counting


def load_counting(given):
    return read_counting(given).counting
