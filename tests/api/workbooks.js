// Writes the smallest workbooks that a reader accepts.

import { crc32, deflateRawSync } from "node:zlib";

/** `declared` is the size that each part claims to have, if not its own. */
export function zip(parts, declared) {
  const [files, directory] = [[], []];
  let offset = 0;
  for (const [name, text] of Object.entries(parts)) {
    const [data, path] = [Buffer.from(text), Buffer.from(name)];
    const packed = deflateRawSync(data);
    const facts = Buffer.alloc(26);
    facts.writeUInt16LE(20, 0);
    facts.writeUInt16LE(8, 4);
    facts.writeUInt32LE(crc32(data), 10);
    facts.writeUInt32LE(packed.length, 14);
    facts.writeUInt32LE(declared ?? data.length, 18);
    facts.writeUInt16LE(path.length, 22);
    const place = Buffer.alloc(14);
    place.writeUInt32LE(offset, 10);
    files.push(Buffer.from("PK\x03\x04"), facts, path, packed);
    directory.push(Buffer.from("PK\x01\x02\x14\x00"), facts, place, path);
    offset += 30 + path.length + packed.length;
  }
  const end = Buffer.alloc(22);
  end.write("PK\x05\x06");
  end.writeUInt16LE(files.length / 4, 8);
  end.writeUInt16LE(files.length / 4, 10);
  end.writeUInt32LE(Buffer.concat(directory).length, 12);
  end.writeUInt32LE(offset, 16);
  return Buffer.concat([...files, ...directory, end]);
}

const escaped = (text) => text.replaceAll("&", "&amp;").replaceAll("<", "&lt;");
const RELATIONS = "http://schemas.openxmlformats.org/officeDocument/2006/relationships";

export function xlsxRow(cells, row) {
  const written = cells.map((value, column) => {
    const place = `r="${String.fromCharCode(65 + column)}${row + 1}"`;
    if (typeof value === "number") return `<c ${place}><v>${value}</v></c>`;
    return value ? `<c ${place} t="inlineStr"><is><t>${escaped(value)}</t></is></c>` : "";
  });
  return `<row r="${row + 1}">${written.join("")}</row>`;
}

/** Each sheet is a list of rows, or its own XML. */
export function xlsx(sheets, declared) {
  const names = Object.keys(sheets);
  const listed = names.map((name, n) => `<sheet name="${name}" sheetId="${n + 1}" r:id="s${n}"/>`);
  const related = names.map(
    (_, n) => `<Relationship Id="s${n}" Type="${RELATIONS}/worksheet" Target="worksheets/${n}.xml"/>`,
  );
  const parts = {
    "[Content_Types].xml": "<Types/>",
    "_rels/.rels": `<Relationships><Relationship Id="b" Type="${RELATIONS}/officeDocument" Target="xl/workbook.xml"/></Relationships>`,
    "xl/workbook.xml": `<workbook xmlns:r="${RELATIONS}"><sheets>${listed.join("")}</sheets></workbook>`,
    "xl/_rels/workbook.xml.rels": `<Relationships>${related.join("")}</Relationships>`,
  };
  for (const [n, rows] of Object.values(sheets).entries()) {
    const data = Array.isArray(rows) ? rows.map(xlsxRow).join("") : rows;
    parts[`xl/worksheets/${n}.xml`] = `<worksheet><sheetData>${data}</sheetData></worksheet>`;
  }
  return zip(parts, declared);
}

function odsCell(value) {
  if (typeof value === "number")
    return `<table:table-cell office:value-type="float" office:value="${value}"/>`;
  if (!value) return "<table:table-cell/>";
  return `<table:table-cell office:value-type="string"><text:p>${escaped(value)}</text:p></table:table-cell>`;
}

export const odsRow = (cells) => `<table:table-row>${cells.map(odsCell).join("")}</table:table-row>`;

/** A list of rows, or their XML. */
export function ods(rows) {
  const data = Array.isArray(rows) ? rows.map(odsRow).join("") : rows;
  return zip({
    mimetype: "application/vnd.oasis.opendocument.spreadsheet",
    "META-INF/manifest.xml": "<manifest:manifest/>",
    "content.xml": `<office:spreadsheet><table:table table:name="Sheet1">${data}</table:table></office:spreadsheet>`,
  });
}
