import type { Form as Terms } from "../gen/civlog/v1/referee_pb";
import { Form, field } from "../parts";

function filled({ head, baskets }: Terms, data: FormData): string {
  const parts = baskets.flatMap(({ keyword, limits }) => {
    const goods = limits.flatMap(({ item }) => {
      const count = Number(field(data, `${keyword} ${item}`));
      return count ? [count, item] : [];
    });
    return goods.length ? [keyword, ...goods] : [];
  });
  const promise = field(data, "promise");
  return [head, ...parts, ...(promise ? ["promise", `"${promise}"`] : [])].join(" ");
}

export function DealForm({ form, play }: { form: Terms; play(action: string): unknown }) {
  return (
    <details class="deal">
      <summary>{form.head} …</summary>
      <Form submit={(data) => play(filled(form, data))}>
        {form.baskets
          .filter(({ limits }) => limits.length)
          .map(({ keyword, limits }) => (
            <fieldset>
              <legend>{keyword}</legend>
              {limits.map(({ item, most }) => (
                <label class="amount" key={item}>
                  <span>
                    {item} <small>up to {most}</small>
                  </span>
                  <input type="number" name={`${keyword} ${item}`} min={0} max={most} />
                </label>
              ))}
            </fieldset>
          ))}
        {form.promise && (
          <label>
            Promise, which no rule enforces
            <input name="promise" maxLength={200} autocomplete="off" />
          </label>
        )}
        <button class="act">Send {form.head}</button>
      </Form>
    </details>
  );
}
