import { useGame } from "./context";

interface Props {
  bot: string | null | undefined;
  onChange: (bot: string | null) => void;
}

export function PlayerSelect({ bot, onChange }: Props) {
  return (
    <label>
      <span>Played by</span>
      <select value={bot ?? ""} onChange={(event) => onChange(event.currentTarget.value || null)}>
        <option value="">A person</option>
        {useGame().game.bots.map((name) => (
          <option key={name} value={name}>
            Bot: {name}
          </option>
        ))}
      </select>
    </label>
  );
}
