"""Recomputes a Curvature Lab scene from the formulas, and compares with the page's numbers."""

import numpy as np

# SCENE


def sigmoid(u):
    return np.exp(-np.logaddexp(0, -u))


# For each activation: its output y, its slope nu, and its second derivative.
ACTIVATIONS = {
    "sigmoid": lambda s: (y := sigmoid(s), nu := y * sigmoid(-s), nu * (1 - 2 * y)),
    "tanh": lambda s: (y := np.tanh(s), nu := 4 * sigmoid(2 * s) * sigmoid(-2 * s), -2 * y * nu),
    "relu": lambda s: (np.maximum(s, 0), 1.0 * (s > 0), 0 * s),
}

points, w, A = np.reshape(POINTS, (-1, 3)), np.array(WEIGHTS), np.diag(ALPHA)
N, K, W = len(points), OUTPUTS, len(w)
scaled = (points[:, :2] - CENTRE) / SCALE
if LIKELIHOOD == "gaussian":
    x, t = scaled[:, :1], scaled[:, 1:]
else:
    x, t = scaled, 1.0 * (points[:, 2:] == ([1] if K == 1 else np.arange(K)))


def with_bias(values):
    return np.c_[np.ones(len(values)), values]


def features(some):
    """What the first layer reads: PRML's phi, or Kurita's x."""
    if MODEL["kind"] == "slopes":
        return some[:, : MODEL["inputs"]]
    if MODEL["kind"] == "gaussian":
        return with_bias(np.exp(-((some[:, None] - x) ** 2).sum(2) / MODEL["width"] ** 2))
    degrees = range(MODEL.get("degree", 1) + 1)
    if x.shape[1] == 1:
        return np.stack([some[:, 0] ** d for d in degrees], 1)
    return np.stack([some[:, 0] ** (d - q) * some[:, 1] ** q for d in degrees for q in range(d + 1)], 1)


# places[layer][j, i] is where the weight from input i to unit j stands in w.
places, inputs = [], features(x[:0]).shape[1]
for units in [*np.ravel(MODEL.get("hidden", [])).astype(int), K]:
    first = sum(layer.size for layer in places)
    places.append(first + np.arange(units * inputs).reshape(units, inputs))
    inputs = units + 1


def likelihood(u, t):
    """delta = dl/du, and Omega = -d2l/du2, at each point."""
    if LIKELIHOOD == "gaussian":
        return BETA * (t - u), np.full((len(u), 1, 1), BETA)
    if LIKELIHOOD == "softmax":
        z = np.exp(u - np.logaddexp.reduce(u, 1, keepdims=True))
        rest = z @ (1 - np.eye(K))  # It is 1 - z, with its digits.
        between = -z[:, :, None] * z[:, None] * (1 - np.eye(K))
        return t * rest - (1 - t) * z, (z * rest)[:, :, None] * np.eye(K) + between  # 4.109, 4.110
    return t * sigmoid(-u) - (1 - t) * sigmoid(u), (sigmoid(u) * sigmoid(-u))[:, :, None] * np.eye(K)


def terms(x, t):
    """For some points: each one's gradient, their sums F and R, and each layer's two K-FAC sums."""
    y, hidden, read = features(x), [], []
    for layer, place in enumerate(places):
        # s[p, j] is the sum into unit j, and ds[p, j] is its gradient.
        read.append(y)
        s, ds = y @ w[place].T, np.zeros((len(x), len(place), W))
        if hidden:
            ds += np.einsum("ji,piw->pjw", w[place[:, 1:]], dy)
        ds[:, np.arange(len(place))[:, None], place] = y[:, None]
        if layer + 1 < len(places):
            outputs, nu, bend = ACTIVATIONS[MODEL["activation"]](s)
            y, dy = with_bias(outputs), nu[:, :, None] * ds
            hidden.append((nu, bend, ds, dy))
    delta, Omega = likelihood(s, t)
    scores = np.einsum("pk,pkw->pw", delta, ds)  # 7.110; 222, 223
    F = ds.reshape(-1, W).T @ (Omega @ ds).reshape(-1, W)  # 229-232

    # R holds the [m=j] terms of 224-226. They pass down from each layer to the one below.
    R, blame = np.zeros((W, W)), delta
    for (nu, bend, ds, dy), above in zip(hidden[::-1], places[::-1]):
        sigma = blame @ w[above[:, 1:]]
        R += ds.reshape(-1, W).T @ ((sigma * bend)[:, :, None] * ds).reshape(-1, W)
        cross = np.zeros((W, W))
        cross[above[:, 1:]] = np.einsum("pj,piw->jiw", blame, dy)
        R += cross + cross.T
        blame = sigma * nu

    # K-FAC needs the logits' slopes by each layer's sums, from the outputs down.
    slopes = [np.broadcast_to(np.eye(K), (len(x), K, K))]
    for (nu, *_), above in zip(hidden[::-1], places[::-1]):
        slopes.insert(0, slopes[0] @ w[above[:, 1:]] * nu[:, None])
    factors = [(np.einsum("pki,pkj->ij", s, Omega @ s), a.T @ a) for s, a in zip(slopes, read)]
    return scores, F, R, factors


def derivatives(chosen):
    """The gradient and the matrices from some of the points, with their sums scaled up to all."""
    scale = N / max(1, len(chosen))
    scores, F, R = np.zeros((len(chosen), W)), np.zeros((W, W)), np.zeros((W, W))
    factors = [(np.zeros((len(place),) * 2), np.zeros((place.shape[1],) * 2)) for place in places]
    for first in range(0, len(chosen), 100):
        some = chosen[first : first + 100]
        scores[first : first + 100], own_F, own_R, own = terms(x[some], t[some])
        F, R = F + own_F, R + own_R
        factors = [(s + own_s, a + own_a) for (s, a), (own_s, own_a) in zip(factors, own)]
    kfac = np.zeros((W, W))
    for place, (s, a) in zip(places, factors):
        kfac[np.ix_(place.ravel(), place.ravel())] = np.kron(s, a / max(1, len(chosen)))
    matrices = [scale * matrix[np.ix_(ACTIVE, ACTIVE)] for matrix in (F, R, scores.T @ scores, kfac)]
    return scale * scores[:, ACTIVE].sum(0) - A @ w[ACTIVE], *matrices, abs(scores).max(initial=1)


def conjugate_gradients(G, b):
    d, r, p, earlier = 0 * b, b, b, []
    for _ in range(ITERATIONS):
        earlier.append(r / np.linalg.norm(r))
        length, square = (r @ r) / (p @ G @ p), r @ r
        d, r = d + length * p, r - length * G @ p
        for unit in earlier:  # This changes nothing but the rounding errors.
            r = r - (unit @ r) * unit
        p = r + (r @ r) / square * p
    return d


def direction(g, F, R, empirical, kfac):
    """The step's direction, and the condition of what it was solved from."""
    if METHOD == "momentum":
        return 0.9 * np.array(VELOCITY) + g, 1
    if METHOD == "adam":
        mean = (0.9 * np.array(ADAM_MEAN) + 0.1 * g) / (1 - 0.9 ** (ADAM_STEPS + 1))
        square = (0.999 * np.array(ADAM_SQUARE) + 0.001 * g**2) / (1 - 0.999 ** (ADAM_STEPS + 1))
        return mean / (np.sqrt(square) + 1e-8), 1
    # Each weight's unit is named by where its first weight stands.
    unit = np.concatenate([np.repeat(place[:, 0], place.shape[1]) for place in places])[ACTIVE]
    values, vectors = np.linalg.eigh(F + A - R)
    G = {
        "gradient": np.eye(len(ACTIVE)),
        "newton": F + A - R,
        "natural-gradient": F + A,
        "unitwise": F * (unit[:, None] == unit) + A,
        "saddle-free": (vectors * abs(values)) @ vectors.T,
        "empirical-fisher": empirical + A,
        "diagonal": np.diag(np.diag(F)) + A,
        "kfac": kfac + A,
        "hessian-free": F + A,
    }[METHOD]
    # On data in large units, the damping that the safeguard adds is scaled for each weight.
    G = G + np.eye(len(ACTIVE)) * (DAMPING + ADDED_DAMPING * np.array(INPUT_SIZES))
    solve = conjugate_gradients if METHOD == "hessian-free" else np.linalg.solve
    return solve(G, g), np.linalg.cond(G)


whole = derivatives(np.arange(N))
gradient, F, R, _, _, largest_score = whole
H = -(F + A) + R  # 7.111; 224-227
condition = 1
if RATE:  # It is 0 where the page takes no step.
    d, condition = direction(*(derivatives(np.array(BATCH)) if BATCH else whole)[:5])
    w[ACTIVE] += RATE * d

agree = True
for name, ours, page, tolerance in [
    ("gradient", gradient, PAGE_GRADIENT, 1e-9 * largest_score),
    ("-H", -H, PAGE_MINUS_HESSIAN, 1e-9),
    ("F + A", F + A, PAGE_FISHER_PLUS_PRIOR, 1e-9),
    ("next weights", w, PAGE_NEXT_WEIGHTS, 1e-9 + 1e-14 * condition),
]:
    difference = abs(ours - np.reshape(page, ours.shape)).max(initial=0)
    close = difference <= tolerance * abs(ours).max(initial=1)
    agree &= close
    print(f"{name:13} differs by {difference:.1e}: {'agrees' if close else 'DOES NOT AGREE'}")
raise SystemExit(0 if agree else 1)
