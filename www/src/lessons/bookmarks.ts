// The screen last seen of each lesson. All tabs share these.

import { signal } from "@preact/signals";
import { database } from "../share/storage/database";
import { stored } from "../share/storage/tab";
import { embedded } from "../state/layout";
import type { Lesson } from "../state/lesson/format";

const bookmarks = signal(new Map<string, number>());

const nameOf = ({ title }: Lesson) => (typeof title === "string" ? title : title.en);

export const bookmarkOf = (lesson: Lesson) => bookmarks.value.get(nameOf(lesson)) ?? 0;

export function setBookmark(lesson: Lesson, screen: number) {
  bookmarks.value = new Map(bookmarks.peek()).set(nameOf(lesson), screen);
  if (!embedded.peek()) stored(async () => (await database()).put("bookmarks", screen, nameOf(lesson)));
}

export function loadBookmarks() {
  return stored(async () => {
    const { store } = (await database()).transaction("bookmarks");
    const [names, screens] = await Promise.all([store.getAllKeys(), store.getAll()]);
    bookmarks.value = new Map(names.map((name, place) => [name, screens[place] ?? 0]));
  });
}
