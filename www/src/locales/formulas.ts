// Each method's matrix, and each likelihood's δ and Ω, which read the same in every language.

export const formulas = {
  "method.gradient.g": "$\\mathbf G=\\mathbf I$",
  "method.newton.g": "$\\mathbf G=-\\mathbf H$",
  "method.natural-gradient.g": "$\\mathbf G=\\mathbf F+\\mathbf A$",
  "method.unitwise.g": "$\\mathbf G=\\mathbf F_{\\text{unit}}+\\mathbf A$",
  "method.momentum.g": "$\\mathbf d=0.9\\,\\mathbf d+\\nabla$",
  "method.adam.g": "$\\mathbf d=\\hat{\\mathbf m}/\\sqrt{\\hat{\\mathbf v}}$",
  "method.diagonal.g": "$\\mathbf G=\\mathbf F_{\\text{diag}}+\\mathbf A$",
  "method.kfac.g": "$\\mathbf G=\\mathbf S\\otimes\\mathbf X+\\mathbf A$",
  "method.hessian-free.g": "$\\mathbf G\\mathbf v=\\mathbf F\\mathbf v+\\mathbf A\\mathbf v$",
  "method.saddle-free.g": "$\\mathbf G=|\\mathbf H|$",
  "method.empirical-fisher.g": "$\\mathbf G=\\mathbf F_{\\text{emp}}+\\mathbf A$",
  "delta.classes": "$\\delta=t-z$",
  "delta.curve": "$\\delta=\\beta(t-u)$",
  "omega.single": "$\\Omega=z(1-z)$",
  "omega.bernoulli": "$\\Omega_{kn}=[n{=}k]\\,z_k(1-z_k)$",
  "omega.softmax": "$\\Omega_{kn}=z_k([n{=}k]-z_n)$",
  "omega.gaussian": "$\\Omega=\\beta$",
};
