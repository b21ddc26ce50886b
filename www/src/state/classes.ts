// How the classes look, and which of them the next point gets.

import { signal } from "@preact/signals";

export const chosenClass = signal(0);

/** Each class's place among the colours and shapes, once that is no longer its own number. */
export const classLooks = signal<number[]>();

export const lookOf = (index: number) => classLooks.value?.[index] ?? index;

/** The classes that are left keep their looks, and the brush keeps its class if it can. */
export function followRemovedClass(removed: number, countBefore: number) {
  classLooks.value = Array.from({ length: countBefore }, (_, index) => lookOf(index)).toSpliced(removed, 1);
  if (chosenClass.value >= removed) chosenClass.value = Math.max(0, chosenClass.value - 1);
}

/** A new class gets the first look that is free, and the brush. */
export function followAddedClass(added: number) {
  chosenClass.value = added;
  const taken = classLooks.value?.slice(0, added);
  if (!taken) return;
  let free = 0;
  while (taken.includes(free)) free++;
  classLooks.value = [...taken, free];
}
