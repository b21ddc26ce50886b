import type { status as english } from "../en/status";

export const status: typeof english = {
  "status.welcome":
    "この境界は間違っています。「ステップ」を押して改善するか、プロットをクリックして点を追加してください。",
  "did.addPoint": "点を追加しました。全部で {{count}} 点です。",
  "did.spray": "点を散布しました。全部で {{count}} 点です。",
  "did.movePoint": "点 {{number}} を動かしました。",
  "did.setClass": "点 {{number}} をクラス {{name}} にしました。",
  "did.removePoint": "点を削除しました。残りは {{count}} 点です。",
  "did.erase": "消去しました。残りは {{count}} 点です。",
  "did.clear": "すべての点を削除しました。プロットをクリックして点を置いてください。",
  "did.addClass": "クラスを追加しました。クラスごとにシグモイド出力を持つため、重みは初期化されます。",
  "did.removeClass": "クラスとその点を削除しました。重みは初期化されます。",
  "did.preset": "{{shape}}：{{count}} 点、モデルの重みは {{weights}} 個です。",
  "did.open": "{{count}} 点のシーンを開きました。",
  "did.import": "{{file}} から {{classes}} クラス、{{count}} 点を読み込み、標準化しました。",
  "did.setModel": "{{model}}：重みは {{weights}} 個です。",
  "did.setAlpha": "事前分布の精度 *α* を {{alpha}} にしました。",
  "did.setOptimiser": "次のステップの手法は「{{method}}」です：{{g}}。",
  "did.setWeights": "重みを変更しました。これが新しい初期値になります。",
  "did.rewind": "初期の重みに戻りました。",
  "did.redraw": "初期の重みを N(0, 1) から引き直しました。",
  "did.fit": "重みを学習しました。",
  "did.back": "ステップ {{number}} に戻りました。",
  "did.seek": "ステップ {{number}} です。",
  "did.undo": "直前の操作を取り消しました。",
  "did.redo": "操作をやり直しました。",
  "did.cancel": "中止しました。シーンはそのままです。",
  "did.keepFitted": "重みが点に追従します。点をドラッグしてみてください。",
  "did.stopFitting": "重みはステップを進めたときだけ動きます。",
  "step.raised": "ステップ {{number}} で ln *p* が {{gain}} 増えました。",
  "step.lowered": "ステップ {{number}} で ln *p* が {{gain}} 減りました。",
  "step.level": "ステップ {{number}} で、ln *p* には現れないほどわずかに重みを調整しました。",
  "guard.caution":
    "ネットワークの二次近似は近くでしか成り立たないため、安全装置が *λ* = {{damping}} で減衰させました。",
  "guard.overshoot":
    "そのままでは行き過ぎるため、安全装置が *η* = {{rate}}、*λ* = {{damping}} を使いました。",
  "guard.singular": "行列が特異なため、安全装置が *η* = {{rate}}、*λ* = {{damping}} を使いました。",
  "guard.indefinite":
    "−**H** に負の固有値があるため、安全装置が *η* = {{rate}}、*λ* = {{damping}} を使いました。",
  "outcome.converged": "ステップ {{number}} で収束しました。ln *p* = {{value}} は極大です。",
  "outcome.saddle": "ここは鞍点です。勾配は 0 ですが、ln *p* が上向きに曲がる方向があります。",
  "outcome.flat": "ここは平坦です。勾配が 0 で、曲率も 0 になる方向があります。",
  "outcome.singular": "行列が特異なので、更新量が定まりません。",
  "outcome.separable":
    "最大値がありません。クラスが分離可能で事前分布もないため、重みは際限なく大きくなります。",
  "outcome.overflow": "重みが 10⁵⁰ を超えてしまうため、更新しませんでした。",
  "outcome.stalled": "ここは極大ではありませんが、この手法で得られる増加は丸め誤差に埋もれてしまいます。",
  "failure.recovered":
    "メモリ不足などで計算エンジンが停止しました。シーンはそのままで再開しましたが、これより前には戻せません。",
  "failure.repeated":
    "メモリ不足などで計算エンジンの停止が続いています。シーンを保存し、ほかのタブを閉じてから再読み込みしてください。",
  "run.paused": "ステップ {{number}} で一時停止しました。",
  "run.limit": "指定どおり {{steps}} ステップで止めました。",
  "run.classified": "ステップ {{number}} で、すべての点を正しく分類しました。",
};
