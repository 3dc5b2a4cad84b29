import { readFile } from "node:fs/promises";
import { setImmediate as nextTurn } from "node:timers/promises";
import type { RawTimeZone } from "@vvo/tzdb";
import type { CityData } from "city-timezones";
import { findZoneRules, isZone, offsetAt, UTC } from "../../lib/calendar.ts";
import { DAY, HOUR, MINUTE } from "../../lib/clock.ts";
import { sum } from "../../lib/collections.ts";
import { requireInstalled } from "../../lib/package.ts";

const MAX_MATCHES = 25;
/** A smaller place is more likely a namesake than what was meant, as Roma in Queensland is. */
const LARGE_POPULATION = 50_000;
/** London is the one in England, because no other has a tenth of its people. */
const NAMESAKE_SHARE = 0.1;
const SHORTEST_PART = 3;
const SHORTEST_MISSPELLING = 4;
/** Clicks are answered between turns. */
const ZONES_A_TURN = 20;
const WEEKS_COMPARED = 52;
const OFFSET = /^(?:utc|gmt)?([+-])(\d{1,2})(?::?([0-5]\d))?$/;
/** Everyday names that the packages lack. */
const COUNTRY_ALIASES: Readonly<Record<string, string[]>> = {
  GB: ["England", "Scotland", "Wales", "Britain", "Great Britain"],
  KR: ["Korea"],
  NL: ["Holland"],
  US: ["America"],
};

export interface ZoneMatch {
  zone: string;
  /** The country, after the city or region that matched. */
  places: string;
}

export interface ZoneSearch {
  /** The likeliest comes first. */
  matches: ZoneMatch[];
  /** The first match can be set without asking. */
  isExact: boolean;
}

/** A city, or a whole zone, with the names that people type for it. */
interface Place extends ZoneMatch {
  names: string[];
  abbreviations: string[];
  country: string;
  population: number;
}

/** The zones for a typed city, region, country, abbreviation, offset or IANA name. */
export async function findZones(typed: string, locale: string, now: number): Promise<ZoneSearch> {
  const wanted = simplify(typed);
  const offset = wanted === "utc" ? 0 : parseOffset(typed);
  if (offset !== undefined && offset % HOUR === 0) return fixedZone(offset / HOUR);
  if (wanted === "") return { matches: [], isExact: false };
  const ianaName = typed.includes("/") && findZoneRules(typed.trim().replaceAll(" ", "_"))?.name;
  if (ianaName) return { matches: [{ zone: ianaName, places: "" }], isExact: true };

  const places = await listPlaces(locale);
  const home = new Intl.Locale(locale).region;
  const abbreviated = places.filter(({ abbreviations }) => abbreviations.includes(wanted));
  const named = places.filter(({ names, zone }) =>
    offset === undefined ? names.includes(wanted) : offsetAt(zone, now) === offset,
  );
  // "CST" is Chicago's to nearly everyone outside China.
  const exact = [
    ...abbreviated.filter(({ country }) => country === home),
    ...abbreviated.filter(({ country }) => country === "US"),
    ...abbreviated,
    ...named.filter(({ population }) => population >= LARGE_POPULATION),
  ];
  const [first] = exact;
  if (!first)
    return { matches: eachZoneOnce(offset ? named : findSimilar(places, wanted)), isExact: false };
  const rivals = exact.filter(
    (it) => it.abbreviations.length > 0 || it.population >= first.population * NAMESAKE_SHARE,
  );
  return {
    matches: eachZoneOnce([...exact, ...named]),
    isExact: eachZoneOnce(rivals).every(({ zone }) => keepSameTime(zone, first.zone, now)),
  };
}

/** Such as "America/Sao Paulo", or "UTC+3" for a fixed offset. */
export function zoneLabel(zone: string): string {
  const [, sign, hours] = /^Etc\/GMT([+-])(\d+)$/.exec(zone) ?? [];
  if (sign) return `UTC${sign === "+" ? "-" : "+"}${hours}`;
  // A name in three parts is too wide for a phone.
  return zone.replace(/\/.*\//, "/").replaceAll("_", " ");
}

function parseOffset(typed: string): number | undefined {
  const compact = typed.normalize("NFKC").toLowerCase().replace(/\s/g, "").replace(/[−–]/, "-");
  const [, sign, hours, minutes = 0] = OFFSET.exec(compact) ?? [];
  if (!sign) return undefined;
  return (sign === "-" ? -1 : 1) * (Number(hours) * HOUR + Number(minutes) * MINUTE);
}

/** The IANA names of fixed offsets have the opposite sign to the one that people write. */
function fixedZone(hours: number): ZoneSearch {
  const zone = hours === 0 ? UTC : `Etc/GMT${hours > 0 ? "-" : "+"}${Math.abs(hours)}`;
  return { matches: isZone(zone) ? [{ zone, places: "" }] : [], isExact: true };
}

/** The most populous come first. Few searches are made, so nothing is kept between them. */
async function listPlaces(locale: string): Promise<Place[]> {
  const [zones, cities] = await Promise.all([
    readPackageFile<RawTimeZone[]>("@vvo/tzdb/raw-time-zones.json"),
    readPackageFile<CityData[]>("city-timezones/data/cityMap.json"),
  ]);
  const countryNames = [
    new Intl.DisplayNames(locale, { type: "region" }),
    new Intl.DisplayNames("en", { type: "region", style: "short" }),
  ];
  const citiesByZone = new Map<string, CityData[]>();
  for (const city of cities) {
    if (!citiesByZone.get(city.timezone)?.push(city)) citiesByZone.set(city.timezone, [city]);
  }
  const places: Place[] = [];
  for (const [index, zone] of zones.filter(({ name }) => isZone(name)).entries()) {
    if (index % ZONES_A_TURN === 0) await nextTurn();
    const own = zone.group.flatMap((name) => citiesByZone.get(name) ?? []);
    const country = countryNames.map((names) => names.of(zone.countryCode) ?? "");
    places.push(...listZonePlaces(zone, own, country));
  }
  return places.sort((a, b) => b.population - a.population);
}

async function readPackageFile<Data>(name: string): Promise<Data> {
  return JSON.parse(await readFile(requireInstalled.resolve(name), "utf8"));
}

/** The zone itself, and each of its regions and cities. */
function listZonePlaces(raw: RawTimeZone, cities: CityData[], country: string[]): Place[] {
  const { name: zone, countryCode, alternativeName, mainCities } = raw;
  const place = (shown: string, population: number, names: string[]): Place => ({
    zone,
    places: [shown, country[0]].filter(Boolean).join(" · "),
    country: countryCode,
    population,
    names: names.map(simplify),
    abbreviations: [],
  });
  const countPeople = (some: CityData[]): number => sum(some.map(({ pop }) => pop));
  const [example] = cities.filter(({ iso2 }) => iso2 === countryCode);
  const countries = [
    ...country,
    raw.countryName,
    ...(example ? [example.country, example.iso3] : []),
    ...(COUNTRY_ALIASES[countryCode] ?? []),
  ];
  // "Eastern Time" is also typed as "ET", "Eastern" and "Eastern Standard Time".
  const region = alternativeName.replace(/ Time$/, "");
  const initials = raw.continentCode === "NA" ? alternativeName.replace(/[^A-Z]/g, "") : "";
  const abbreviations = [raw.abbreviation, raw.dstAbbreviation ?? "", initials, region];
  const whole = {
    ...place("", countPeople(cities), countries),
    abbreviations: [...abbreviations, alternativeName, `${region} Standard Time`].map(simplify),
  };
  const provinces = [...new Set(cities.map(({ province }) => province))].filter(Boolean);
  return [
    whole,
    ...provinces.map((name) =>
      place(name, countPeople(cities.filter(({ province }) => province === name)), [name]),
    ),
    ...cities.map(({ city, city_ascii, pop, province, state_ansi, country: inEnglish }) => {
      const qualified = [province, state_ansi, inEnglish].map((area) => city + (area ?? ""));
      return place(city, pop, [city.split(",")[0] ?? city, city_ascii, ...qualified]);
    }),
    ...mainCities.map((name) => place(name, Math.min(whole.population, LARGE_POPULATION), [name])),
    ...raw.group.map((name) => {
      const city = name.slice(name.lastIndexOf("/") + 1);
      return place(zoneLabel(city), LARGE_POPULATION, [city]);
    }),
  ];
}

/** Names that are at most one letter off, and then those that start or end with what was typed. */
function findSimilar(places: Place[], wanted: string): Place[] {
  const tests = [
    (name: string) =>
      wanted.length >= SHORTEST_MISSPELLING ? isWithinOneEdit(name, wanted) : name === wanted,
    (name: string) =>
      wanted.length >= SHORTEST_PART && (name.startsWith(wanted) || name.endsWith(wanted)),
  ];
  return tests.flatMap((test) => places.filter(({ names }) => names.some(test)));
}

function isWithinOneEdit(one: string, other: string): boolean {
  const longest = Math.max(one.length, other.length);
  let [start, end] = [0, 0];
  while (start < longest && one[start] === other[start]) start++;
  while (end < longest && one.at(-1 - end) === other.at(-1 - end)) end++;
  return Math.abs(one.length - other.length) <= 1 && start + end >= longest - 1;
}

function eachZoneOnce(places: Place[]): ZoneMatch[] {
  const matches = new Map<string, ZoneMatch>();
  for (const { zone, places: shown } of places) {
    if (!matches.has(zone)) matches.set(zone, { zone, places: shown });
  }
  return [...matches.values()].slice(0, MAX_MATCHES);
}

function keepSameTime(one: string, other: string, now: number): boolean {
  const times = Array.from({ length: WEEKS_COMPARED }, (_, week) => now + week * 7 * DAY);
  return times.every((time) => offsetAt(one, time) === offsetAt(other, time));
}

/** "São Paulo" and "sao_paulo" become one. */
const simplify = (text: string): string =>
  text
    .normalize("NFKD")
    .toLowerCase()
    .replace(/[^\p{L}\p{N}]/gu, "");
