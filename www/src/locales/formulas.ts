// The matrix that each method solves with, which reads the same in every language.

export const formulas = {
  "method.gradient.g": "$\\mathbf G=\\mathbf I$",
  "method.newton.g": "$\\mathbf G=-\\mathbf H$",
  "method.natural-gradient.g": "$\\mathbf G=\\mathbf F+\\mathbf A$",
  "method.unitwise.g": "$\\mathbf G=\\mathbf F_{\\text{unit}}+\\mathbf A$",
  "method.saddle-free.g": "$\\mathbf G=|\\mathbf H|$",
  "method.empirical-fisher.g": "$\\mathbf G=\\mathbf F_{\\text{emp}}+\\mathbf A$",
};
