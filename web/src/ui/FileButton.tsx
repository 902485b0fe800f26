import { Icon } from "./Icon";
import { complain } from "./toasts";

export function FileButton({ label, onFile }: { label: string; onFile: (file: File) => Promise<unknown> }) {
  const take = ({ currentTarget: input }: { currentTarget: HTMLInputElement }) => {
    const file = input.files?.[0];
    if (!file) return;
    // Cleared afterwards, so that a mended file of the same name can be chosen again.
    onFile(file)
      .catch(complain)
      .finally(() => (input.value = ""));
  };
  return (
    <label class="button">
      <Icon name="upload" />
      {label}
      <input type="file" class="unseen" onChange={take} />
    </label>
  );
}
