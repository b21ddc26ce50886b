/** A sample of a line, for a legend. `line` is the class that styles it. */
export function Swatch({ line }: { line: string }) {
  return (
    <svg class="swatch" viewBox="0 0 28 10" aria-hidden="true">
      <path class={`series ${line}`} d="M1 5h26" />
    </svg>
  );
}
