"""Recomputes a Curvature Lab scene from the formulas, and compares with the page's numbers."""

import numpy as np

# SCENE


def sigmoid(u):
    return np.exp(-np.logaddexp(0, -u))


points, w, A = np.reshape(POINTS, (-1, 3)), np.array(WEIGHTS), np.diag(ALPHA)
N, K = len(points), OUTPUTS
x = np.c_[np.ones(N), (points[:, :2] - CENTRE) / SCALE]
t = 1.0 * (points[:, 2:] == ([1] if K == 1 else np.arange(K)))

# The features of the last layer: PRML's phi, or Kurita's y.
J = MODEL.get("hidden", 0)
if J:
    phi = np.c_[np.ones(N), sigmoid(x @ w[: 3 * J].reshape(J, 3).T)]
elif MODEL["kind"] == "gaussian":
    phi = np.c_[np.ones(N), np.exp(-((x[:, None] - x) ** 2).sum(2) / MODEL["width"] ** 2)]
else:
    powers = [(d - q, q) for d in range(MODEL.get("degree", 1) + 1) for q in range(d + 1)]
    phi = np.stack([x[:, 1] ** p * x[:, 2] ** q for p, q in powers], 1)
M = phi.shape[1]
b = w[3 * J :].reshape(K, M)
u = phi @ b.T
delta, omega = t * sigmoid(-u) - (1 - t) * sigmoid(u), sigmoid(u) * sigmoid(-u)

# du[p, k] is the gradient of logit k at point p; R holds the [m=j] terms of 224-226.
du, R = np.zeros((N, K, len(w))), np.zeros((len(w), len(w)))
for k in range(K):
    du[:, k, 3 * J + k * M : 3 * J + (k + 1) * M] = phi
for j in range(1, J + 1):
    a, y, outgoing = slice(3 * j - 3, 3 * j), phi[:, j], 3 * J + j + M * np.arange(K)
    nu = sigmoid(x @ w[a]) * sigmoid(-x @ w[a])
    du[:, :, a] = np.einsum("k,p,pi->pki", b[:, j], nu, x)
    R[a, a] = np.einsum("pl,p,pi->li", x, nu * (1 - 2 * y) * (delta @ b[:, j]), x)
    R[outgoing, a] = np.einsum("pk,p,pi->ki", delta, nu, x)
    R[a, outgoing] = R[outgoing, a].T
du, R = du[:, :, ACTIVE], R[np.ix_(ACTIVE, ACTIVE)]

scores = np.einsum("pk,pki->pi", delta, du)
gradient = scores.sum(0) - A @ w[ACTIVE]  # 7.110; 222, 223
F = sum(du[:, k].T @ (omega[:, k, None] * du[:, k]) for k in range(K))  # 229-232
H = -(F + A) + R  # 7.111; 224-227

unit = np.r_[np.arange(3 * J) // 3, J + np.arange(K * M) // M][ACTIVE]
values, vectors = np.linalg.eigh(-H)
G = {
    "gradient": np.eye(len(ACTIVE)),
    "newton": -H,
    "natural-gradient": F + A,
    "unitwise": F * (unit[:, None] == unit) + A,
    "saddle-free": (vectors * abs(values)) @ vectors.T,
    "empirical-fisher": scores.T @ scores + A,
}[METHOD]
# On data in large units, the damping that the safeguard adds is scaled for each weight.
G = G + np.eye(len(ACTIVE)) * (DAMPING + ADDED_DAMPING * np.array(INPUT_SIZES))
condition = 1
if RATE:  # It is 0 where the page takes no step.
    w[ACTIVE] += RATE * np.linalg.solve(G, gradient)
    condition = np.linalg.cond(G)

agree = True
for name, ours, page, tolerance in [
    ("gradient", gradient, PAGE_GRADIENT, 1e-9 * max(1, abs(scores).max(initial=0))),
    ("-H", -H, PAGE_MINUS_HESSIAN, 1e-9),
    ("F + A", F + A, PAGE_FISHER_PLUS_PRIOR, 1e-9),
    ("next weights", w, PAGE_NEXT_WEIGHTS, 1e-9 + 1e-14 * condition),
]:
    difference = abs(ours - np.reshape(page, ours.shape)).max(initial=0)
    close = difference <= tolerance * abs(ours).max(initial=1)
    agree &= close
    print(f"{name:13} differs by {difference:.1e}: {'agrees' if close else 'DOES NOT AGREE'}")
raise SystemExit(0 if agree else 1)
