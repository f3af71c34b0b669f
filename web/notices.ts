// The notices of every library that is built into the page, read from the packages that it came from.

import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";

const read = (path: string) => readFileSync(path, "utf8");

function cppNotices(): [string, string][] {
  const sources = "../build/web-tools/sources";
  const tools = "../build/web-tools/emscripten/lib";
  const emscripten = join(tools, readdirSync(tools).find((name) => name.startsWith("emscripten-")) ?? "");
  const paths = {
    popsim: "../LICENSE",
    "Boost and Mustache": "/usr/share/doc/libkainjow-mustache-dev/copyright",
    Eigen: "../docs/notices/eigen.txt",
    Emscripten: `${emscripten}/LICENSE`,
    fmt: `${sources}/fmtlib/LICENSE.rst`,
    Highway: `${sources}/highway/LICENSE`,
    "ICU's macros": "/usr/share/doc/libicu-dev/copyright",
    "libc++": `${emscripten}/system/lib/libcxx/LICENSE.TXT`,
    "libcsv, from Debian's source package, which scripts/web links anew": `${sources}/libcsv/debian/copyright`,
    "libcsv's license": "/usr/share/common-licenses/LGPL-2.1",
    Lua: `${sources}/lua5.4/debian/copyright`,
    musl: `${emscripten}/system/lib/libc/musl/COPYRIGHT`,
    "nlohmann/json": "../docs/notices/nlohmann-json.txt",
    "toml++": "/usr/share/doc/libtomlplusplus-dev/copyright",
    zlib: `${sources}/zlib/LICENSE`,
  };
  return Object.entries(paths).map(([name, path]) => [name, read(path)]);
}

function npmNotices(): [string, string][] {
  const packages: Record<string, { dev?: boolean; devOptional?: boolean }> = JSON.parse(
    read("package-lock.json"),
  ).packages;
  return Object.entries(packages)
    .filter(([folder, { dev, devOptional }]) => existsSync(folder) && !dev && !devOptional)
    .map(([folder]) => {
      const file = readdirSync(folder).find((name) => /^licen[sc]e/i.test(name));
      if (!file) throw new Error(`${folder} has no license file`);
      return [folder.replace("node_modules/", ""), read(join(folder, file))];
    });
}

export function notices(): string {
  return [...cppNotices(), ...npmNotices()]
    .map(([name, text]) => `===== ${name} =====\n\n${text}`)
    .join("\n\n");
}
