import type { refusals as english } from "../en/refusals";

export const refusals: typeof english = {
  "refusal.malformed": "シーンの「{{field}}」を読み取れません。{{problem}}。",
  "refusal.invalid": "「{{field}}」は{{expected}}でなければなりませんが、{{found}} になっています。",
  "refusal.version":
    "このシーンの形式はバージョン {{found}} で、このページが読めるのはバージョン 1 です。新しい Curvature Lab で開いてください。",
  "refusal.notANumber": "{{line}} 行 {{column}} 列の「{{found}}」は数値ではありません。",
  "refusal.raggedRow": "表は {{expected}} 列ですが、{{line}} 行目は {{found}} 列です。",
  "refusal.noRows": "数値二つとラベルのそろった行がファイルにありません。",
  "refusal.unreadable": "ファイルを読み込めませんでした。",
  "refusal.unchanged": "何も変更していません。",
  "limit.points": "点は 20,000 個までですが、{{found}} 個あります。",
  "limit.classes": "クラスは 16 個までですが、{{found}} 個以上あります。",
  "limit.hiddenUnits": "中間ユニットは 64 個までですが、{{found}} 個あります。",
  "limit.degree": "多項式は 12 次までですが、{{found}} 次になっています。",
  "limit.activeWeights":
    "行列やステップで扱える重みは 2,048 個までですが、このモデルには {{found}} 個あります。",
  "limit.fileBytes": "ファイルは 20 MB までですが、{{found}} バイトあります。",
  "expected.between": " {{low}} 以上 {{high}} 以下の数",
  "expected.below": " {{count}} 未満の整数",
  "expected.atLeast": " {{least}} 以上",
  "expected.length": " {{count}} 個の値",
  "expected.prunedZero": "、刈り込まれた重みなので 0 ",
  "expected.pairs": "座標の組",
  "expected.scaled": "、このモデルで扱える大きさ（または標準化した値）",
};
