"""Rush Hour on grids of characters, sharing nothing with the plugin."""


def slides(board):
    """Return the board after each move, by the move's name."""
    found = {}
    for label in set(board) - set("ox"):
        start = [divmod(cell, 6) for cell in range(36) if board[cell] == label]
        down, right = (0, 1) if start[0][0] == start[1][0] else (1, 0)
        lifted = board.replace(label, "o")
        for sign in (1, -1):
            for distance in range(sign, 6 * sign, sign):
                spots = [(r + down * distance, c + right * distance) for r, c in start]
                if not all(
                    0 <= r < 6 and 0 <= c < 6 and lifted[6 * r + c] == "o" for r, c in spots
                ):
                    break
                grid = list(lifted)
                for r, c in spots:
                    grid[6 * r + c] = label
                found[f"{label}{distance:+}"] = "".join(grid)
    return found


def is_solved(board):
    return "A" in board[5::6]


def depths(origins, successors):
    found, queue = dict.fromkeys(origins, 0), list(origins)
    for state in queue:
        for successor in successors(state):
            if successor not in found:
                found[successor] = found[state] + 1
                queue.append(successor)
    return found


def distances_to_exit(board):
    """Return the least moves from each board that this one leads to, if it is solvable."""
    moves = {}
    depths([board], lambda here: moves.setdefault(here, slides(here).values()))
    return depths(list(filter(is_solved, moves)), moves.get)
