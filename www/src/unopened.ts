// Why the page did not open. These are apart from `locales`, which is packed and may be what failed.

const BROWSERS = {
  en: "Use Chrome or Edge 114, Firefox 125, Safari 17.4, or later.",
  ja: "Chrome / Edge 114、Firefox 125、Safari 17.4 以降をお使いください。",
};

/** All that a host's policy has to allow. */
const POLICY =
  "script-src 'unsafe-inline' blob: 'wasm-unsafe-eval'; worker-src blob:; style-src 'unsafe-inline'; img-src data:; font-src data:";

const HOST = {
  en: `Download the file and open that, or ask the host to allow: ${POLICY}`,
  ja: `ファイルをダウンロードして開くか、サイトの管理者に次の許可を依頼してください: ${POLICY}`,
};

export type Reason = { en: string; ja: string };

export const noScripts: Reason = {
  en: "Curvature Lab needs JavaScript, which is turned off here. A preview of a file does not run it: open the file in a browser. An iPhone or iPad needs a web address, so ask for a link.",
  ja: "Curvature Lab には JavaScript が必要ですが、ここでは無効です。ファイルのプレビューでは動かないので、ブラウザで開いてください。iPhone と iPad ではウェブ上のアドレスが必要です。リンクをもらってください。",
};

/** With no script running, nothing can tell these causes apart. */
export const noLoader: Reason = {
  en: `Curvature Lab’s script did not run. Unless the file has been altered or the browser is very old, this site’s Content-Security-Policy blocks inline scripts. ${HOST.en}`,
  ja: `Curvature Lab のスクリプトが実行されませんでした。ファイルの改変や非常に古いブラウザが原因でなければ、このサイトの Content-Security-Policy がインラインスクリプトを禁止しています。${HOST.ja}`,
};

export const blocked = (source: string): Reason => ({
  en: `Curvature Lab cannot start, because this site’s Content-Security-Policy lacks “${source}”. ${HOST.en}`,
  ja: `このサイトの Content-Security-Policy に「${source}」がないため、Curvature Lab を起動できません。${HOST.ja}`,
});

export const lacking = (feature: string): Reason => ({
  en: `Curvature Lab needs ${feature}, which this browser lacks. ${BROWSERS.en}`,
  ja: `Curvature Lab には ${feature} が必要ですが、このブラウザは対応していません。${BROWSERS.ja}`,
});

export const noEngine: Reason = {
  en: `Curvature Lab needs WebAssembly with SIMD, which this browser lacks or has turned off, as Lockdown Mode does. ${BROWSERS.en}`,
  ja: `Curvature Lab には SIMD 対応の WebAssembly が必要ですが、このブラウザでは使えないか、ロックダウンモードなどで無効になっています。${BROWSERS.ja}`,
};

export const damaged: Reason = {
  en: "This copy of Curvature Lab is damaged or incomplete. Download or copy the file again.",
  ja: "この Curvature Lab のファイルは壊れているか、途中で切れています。もう一度ダウンロードまたはコピーしてください。",
};

export const unexpected = (error: string): Reason => ({
  en: `Curvature Lab stopped while starting (${error}). ${BROWSERS.en}`,
  ja: `Curvature Lab は起動中に停止しました（${error}）。${BROWSERS.ja}`,
});
