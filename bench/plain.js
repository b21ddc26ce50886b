// Closed forms in plain JavaScript and f64, as fast as they can reasonably be written.

/** XᵀX for `size` columns of `count` entries, four sums at a time over the lower triangle. */
export function gram(columns, count, size) {
  const out = new Float64Array(size * size);
  for (let i = 0; i < size; i += 2) {
    for (let j = 0; j <= i; j += 2) {
      const [i1, j1] = [Math.min(i + 1, size - 1), Math.min(j + 1, size - 1)];
      const [p, q, r, s] = [i * count, i1 * count, j * count, j1 * count];
      let [pr, ps, qr, qs] = [0, 0, 0, 0];
      for (let n = 0; n < count; n++) {
        const a = columns[p + n];
        const b = columns[q + n];
        const c = columns[r + n];
        const d = columns[s + n];
        pr += a * c;
        ps += a * d;
        qr += b * c;
        qs += b * d;
      }
      out[i * size + j] = out[j * size + i] = pr;
      out[i * size + j1] = out[j1 * size + i] = ps;
      out[i1 * size + j] = out[j * size + i1] = qr;
      out[i1 * size + j1] = out[j1 * size + i1] = qs;
    }
  }
  return out;
}

/** ΦᵀBΦ, from Φ by columns. */
export function fisher(phi, b, size) {
  const [count, scaled, roots] = [b.length, new Float64Array(phi.length), b.map(Math.sqrt)];
  for (let j = 0; j < size; j++)
    for (let n = 0; n < count; n++) scaled[j * count + n] = phi[j * count + n] * roots[n];
  return gram(scaled, count, size);
}

/** The Hessian of ln p for a network with one output. */
export function networkHessian({ points, weights: w, alpha, model: { hidden } }) {
  const [count, size, b] = [points.length, w.length, 3 * hidden];
  const [columns, residual, y, x] = [count * size, size * size, hidden, 3].map(
    (length) => new Float64Array(length),
  );
  for (let p = 0; p < count; p++) {
    x[0] = 1;
    x[1] = points[p][0];
    x[2] = points[p][1];
    let u = w[b];
    for (let j = 0; j < hidden; j++) {
      y[j] = 1 / (1 + Math.exp(-w[3 * j] - w[3 * j + 1] * x[1] - w[3 * j + 2] * x[2]));
      u += w[b + 1 + j] * y[j];
    }
    const z = 1 / (1 + Math.exp(-u));
    const delta = points[p][2] - z;
    const root = Math.sqrt(z * (1 - z));
    columns[b * count + p] = root;
    for (let j = 0; j < hidden; j++) {
      const nu = y[j] * (1 - y[j]);
      const bend = delta * w[b + 1 + j] * nu * (1 - 2 * y[j]);
      columns[(b + 1 + j) * count + p] = root * y[j];
      for (let i = 0; i < 3; i++) {
        columns[(3 * j + i) * count + p] = root * w[b + 1 + j] * nu * x[i];
        residual[(b + 1 + j) * size + 3 * j + i] += delta * nu * x[i];
        for (let l = 0; l <= i; l++) residual[(3 * j + i) * size + 3 * j + l] += bend * x[i] * x[l];
      }
    }
  }
  const out = gram(columns, count, size);
  for (let i = 0; i < size; i++) {
    for (let j = 0; j <= i; j++)
      out[i * size + j] = out[j * size + i] =
        residual[i * size + j] - out[i * size + j] - (i === j ? alpha : 0);
  }
  return out;
}
