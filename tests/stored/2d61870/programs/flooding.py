"""A helper module, which the hash of `engines.py` reaches through its import."""


def shortest_path(problem):
    paths, seen = [[problem.start]], {problem.start}
    for path in paths:
        if problem.is_goal(path[-1]):
            return path
        for successor in problem.successors(path[-1]):
            if successor not in seen:
                seen.add(successor)
                paths.append([*path, successor])
    return None
