import type { matrices as english } from "../en/matrices";

export const matrices: typeof english = {
  "tab.matrices": "行列",
  "matrix.hessian": "ヘッセ行列 −**H**",
  "matrix.fisher": "フィッシャー **F** + **A**",
  "matrix.residual": "残差 **R**",
  "matrix.unitwise": "ユニット別 **F** + **A**",
  "matrix.empirical": "経験フィッシャー + **A**",
  "matrix.gradient": "∇ln *p*",
  "matrix.gradientName": "勾配",
  "matrix.weights": "**w**",
  "matrix.weightsName": "重み",
  "matrix.zoomIn": "行列を拡大",
  "matrix.zoomOut": "行列を縮小",
  "matrix.pooled": "重み {{span}} 個。セル内の最大の成分を表示",
  "matrix.cropped": "重み {{size}} 個中 {{span}} 個。ドラッグで移動",
  "matrix.useLinear": "線形モデルにする",
  "scale.label": "色の尺度",
  "scale.lock": "尺度を固定",
  "scale.log": "符号付き対数",
};
