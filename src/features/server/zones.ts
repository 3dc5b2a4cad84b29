import type { RawTimeZone } from "@vvo/tzdb";
import { offsetAt, UTC } from "../../lib/calendar.ts";

const MAX_MATCHES = 25;
const WHOLE_HOURS = /^(?:utc|gmt)?\s*([+-])\s*(\d{1,2})(?::00)?$/i;

export interface ZoneMatch {
  zone: string;
  /** Its country and largest cities. */
  places: string;
}

/** The zones for a typed city, country or zone name. Whole names come before parts of names. */
export async function findZones(typed: string, now: number): Promise<ZoneMatch[]> {
  const wanted = simplify(typed);
  const fixed = ["utc", "gmt"].includes(wanted) ? UTC : fixedOffset(typed.trim());
  if (fixed) return isKnown(fixed, now) ? [{ zone: fixed, places: "" }] : [];
  if (wanted === "") return [];

  // Only a manager in /setup needs the list.
  const { rawTimeZones } = await import("@vvo/tzdb");
  const named = rawTimeZones.map((zone) => ({ zone, names: namesOf(zone).map(simplify) }));
  const whole = named.filter(({ names }) => names.includes(wanted));
  const found =
    whole.length > 0
      ? whole
      : named.filter(({ names }) => names.some((name) => name.includes(wanted)));
  return found
    .slice(0, MAX_MATCHES)
    .flatMap(({ zone: { name, group, countryName, mainCities } }) => {
      // A zone that is listed under another's name, or that Node is too old to know, goes by its own.
      const zone = [group.find((it) => simplify(it) === wanted), name, ...group].find(
        (it) => it && isKnown(it, now),
      );
      return zone ? [{ zone, places: `${countryName}: ${mainCities.join(", ")}` }] : [];
    });
}

export function isKnown(zone: string, now: number): boolean {
  try {
    offsetAt(zone, now);
    return true;
  } catch (error) {
    if (error instanceof RangeError) return false;
    throw error;
  }
}

/** The IANA names of fixed offsets have the opposite sign to the one that people write. */
function fixedOffset(typed: string): string | undefined {
  const [, sign, hours] = WHOLE_HOURS.exec(typed) ?? [];
  return sign && `Etc/GMT${sign === "+" ? "-" : "+"}${Number(hours)}`;
}

/** Such as "America/Sao Paulo", or "UTC+3" for a fixed offset. */
export function zoneLabel(zone: string): string {
  const [, sign, hours] = /^Etc\/GMT([+-])(\d+)$/.exec(zone) ?? [];
  return sign ? `UTC${sign === "+" ? "-" : "+"}${hours}` : zone.replaceAll("_", " ");
}

function namesOf({
  name,
  group,
  mainCities,
  countryName,
  alternativeName,
  abbreviation,
}: RawTimeZone): string[] {
  const zones = [name, ...group];
  const cities = zones.map((zone) => zone.slice(zone.lastIndexOf("/") + 1));
  return [...zones, ...cities, ...mainCities, countryName, alternativeName, abbreviation];
}

/** "São Paulo" and "sao_paulo" become one. */
const simplify = (text: string): string =>
  text
    .normalize("NFKD")
    .toLowerCase()
    .replace(/[^\p{L}\p{N}]/gu, "");
