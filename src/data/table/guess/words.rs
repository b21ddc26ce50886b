//! Words that say what a column or a row is. They are matched in any case.

pub const ASIDE: &str = "id|no|no.|nr|nr.|#|index|row|obs|unnamed: 0|rownames|番号|連番|学籍番号|\
    出席番号|note|notes|remarks|comment|comments|備考|メモ|held out";
pub const LABEL: &str =
    "class|label|target|group|category|species|result|outcome|クラス|ラベル|分類|結果|合否";
pub const SUMMARY: &str = "total|totals|sum|mean|means|average|avg|median|sd|s.d.|std|stdev|deviation|\
    variance|count|minimum|maximum|highest|lowest|overall|out of|full marks|計|全国|全体|합계|평균|summe|\
    gesamt|mittelwert|moyenne|somme|suma|promedio|totale|итого|всего|среднее";
/// Japanese and Chinese have no spaces, so these are found anywhere in a cell.
pub const SUMMARY_PARTS: &str = "合計|総計|平均|中央値|標準偏差|最高|最低|満点|配点|合计|总计";
/// These never name a class, however often they occur.
pub const SUBTOTAL: &str = "subtotal|sub-total|小計|小计|zwischensumme";

pub fn is_one_of(cell: &str, words: &str) -> bool {
    let cell = cell.trim_end_matches([':', '：']).to_lowercase();
    words.contains(&cell) && words.split('|').any(|word| word == cell)
}
