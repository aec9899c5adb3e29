#include "native/ledger_store.h"

#include <sys/file.h>

#include "data/ledger_file.h"
#include "data/sketcher.h"
#include "native/input_files.h"
#include "native/output_files.h"

namespace pate {
namespace {

// After this line, for each file: its path, a NUL and its packed sketch.
constexpr std::string_view kSketchesHeading = "pate sketches, format 1\n";

fs::path sketches_beside(fs::path ledger) { return ledger.replace_extension(".sketches"); }

std::vector<Holding> load_sketches(const fs::path& path) {
  return naming(path.string(), [&] {
    const std::string content = read_file(path).value_or("");
    std::string_view rest = content;
    if (!rest.starts_with(kSketchesHeading))
      refuse(
          "sketches_damaged",
          "it is damaged, or from a later release. Delete it, and pate will sketch the ledger's file again");
    rest.remove_prefix(kSketchesHeading.size());
    std::vector<Holding> known;
    while (!rest.empty()) {
      const std::string_view file = rest.substr(0, rest.find('\0'));
      rest.remove_prefix(std::min(file.size() + 1, rest.size()));
      known.push_back({std::string(file), unpack_sketch(rest)});
    }
    return known;
  });
}

void add_once(std::vector<std::string>& names, const std::string& name) {
  if (std::ranges::count(names, name) == 0) names.push_back(name);
}

}  // namespace

fs::path state_folder() {
  // The XDG specification has a relative path ignored.
  if (const char* state = std::getenv("XDG_STATE_HOME"); state != nullptr && state[0] == '/')
    return fs::path(state) / "pate";
  const char* home = std::getenv("HOME");
  if (home == nullptr || home[0] == 0)
    throw std::system_error(ENOENT, std::generic_category(), "HOME is not set");
  return fs::path(home) / ".local" / "state" / "pate";
}

Ledger load_ledger(const fs::path& path) {
  Reader reader = open_reader(path);
  return naming(reader.name(), [&] {
    if (reader.peek(1).empty())
      refuse("ledger_emptied",
             "this ledger has been emptied, so what was spent is not known. Put it back from a copy");
    return read_ledger(reader);
  });
}

Ledger& OpenLedgers::open(const fs::path& path, const std::string& source) {
  if (const auto found = ledgers_.find(path); found != ledgers_.end()) return found->second;
  make_private_folder(path.parent_path());
  const Descriptor& lock = locks_.emplace_back(path.string() + ".lock", O_RDWR | O_CREAT);
  lock.checked(flock(lock.number(), LOCK_EX));

  // Opening a file makes NFS ask its server, as stat() does not. We never leave a ledger empty, so an empty
  // file is a new one only if nothing has been written under its lock.
  const std::optional<std::string> start = read_file(path, 1);
  const bool is_new = !start || (start->empty() && read_file(path.string() + ".lock", 1) == "");
  Ledger& ledger = ledgers_[path] = is_new ? Ledger{source} : load_ledger(path);
  if (!is_new) lock.checked(pwrite(lock.number(), "\n", 1, 0));
  return ledger;
}

void OpenLedgers::save(const fs::path& path) {
  write_private_file(path, write_ledger(ledgers_.at(path)));
  const Descriptor lock(path.string() + ".lock", O_WRONLY);
  lock.checked(pwrite(lock.number(), "\n", 1, 0));
}

LedgerStore::LedgerStore() {
  make_private_folder(folder());
  lock_.emplace(folder() / "store.lock", O_RDWR | O_CREAT);
  lock_->checked(flock(lock_->number(), LOCK_EX));
  std::set<std::string> names;
  for (const fs::directory_entry& entry : fs::directory_iterator(folder()))
    names.insert(entry.path().native());
  for (const std::string& name : names) {
    if (!name.ends_with(".json")) continue;
    if (const fs::path sketches = sketches_beside(name); names.contains(sketches.native())) {
      known_[name] = load_sketches(sketches);
    } else {
      sketch_unsketched(name);
    }
  }
}

// A ledger of format 1 knows only a path. If the file is still there, its copies can be known too.
void LedgerStore::sketch_unsketched(const fs::path& ledger) {
  std::vector<Holding>& known = known_[ledger];
  try {
    const std::string source = load_ledger(ledger).source;
    known.push_back({source, {}});
    if (std::error_code ignored; fs::is_regular_file(source, ignored)) {
      Reader reader = open_reader(source);
      known.back().sketch = sketch_of_file(reader);
    }
  } catch (const InputError&) {
    if (known.empty()) return;  // it stops those who need it
  }
  save_sketches(ledger);
}

void LedgerStore::save_sketches(const fs::path& ledger) {
  std::string bytes(kSketchesHeading);
  for (const Holding& known : known_[ledger]) bytes += concat(known.path, '\0', pack(known.sketch));
  write_private_file(sketches_beside(ledger), bytes);
}

fs::path LedgerStore::first_ledger_of(const Holding& records) {
  return folder() /
         (hexadecimal(fingerprint(records.path.empty() ? pack(records.sketch) : records.path)) + ".json");
}

std::vector<LedgerStore::Match> LedgerStore::ledgers_of(const Holding& records) const {
  const fs::path by_path = first_ledger_of(records);
  std::vector<Match> own;
  std::vector<Match> alike;
  for (const auto& [ledger, known] : known_) {
    if (ledger.native() == by_path.native() ||
        (!records.path.empty() && std::ranges::count(known, records.path, &Holding::path) > 0)) {
      own.insert(ledger == by_path ? own.begin() : own.end(), {ledger});
      continue;
    }
    const auto same = std::ranges::find_if(
        known, [&](const Holding& other) { return share_records(records.sketch, other.sketch); });
    if (same != known.end()) alike.push_back({ledger, same->path.empty() ? "a pipe" : same->path});
  }
  // Records that were parted from others stay so under a new name.
  const auto is_exact = [&](const Match& match) {
    return std::ranges::count(known_.at(match.ledger), records.sketch, &Holding::sketch) > 0;
  };
  if (own.empty() && std::ranges::count_if(alike, is_exact) == 1) {
    const auto exact = std::ranges::find_if(alike, is_exact);
    own.push_back(*exact);
    alike.erase(exact);
  }
  const std::vector<std::string> apart =
      own.empty() || alike.empty() ? std::vector<std::string>() : load_ledger(own.front().ledger).apart_from;
  std::ranges::copy_if(alike, std::back_inserter(own), [&](const Match& match) {
    return std::ranges::count(apart, match.ledger.filename().string()) == 0;
  });
  return own;
}

void LedgerStore::remember(const fs::path& ledger, const Holding& records) {
  std::vector<Holding>& known = known_[ledger];
  if (std::ranges::any_of(known, [&](const Holding& other) {
        return other.path == records.path && other.sketch == records.sketch;
      }))
    return;
  known.push_back(records);
  save_sketches(ledger);
}

// The new ledger is written first, so that no crash can lose an entry.
void LedgerStore::move_out(const std::string& file, const fs::path& shared, OpenLedgers& ledgers) {
  const fs::path own = first_ledger_of({file, {}});
  Ledger& left = ledgers.open(shared, {});
  Ledger& joined = ledgers.open(own, file);
  const auto is_its = [&](const Ledger::Entry& entry) { return entry.purchase.source == file; };
  for (const Ledger::Entry& entry : left.entries) {
    if (!is_its(entry) ||
        std::ranges::count(joined.entries, entry) >= std::ranges::count(left.entries, entry))
      continue;
    joined.entries.push_back(entry);

    for (const std::string& named : left.also_in) add_once(joined.also_in, named);
  }
  if (!joined.cap) joined.cap = left.cap;
  std::erase_if(left.entries, is_its);
  add_once(joined.apart_from, shared.filename());
  add_once(left.apart_from, own.filename());
  const auto is_of_file = [&](const Holding& known) { return known.path == file; };
  std::ranges::copy_if(known_[shared], std::back_inserter(known_[own]), is_of_file);
  std::erase_if(known_[shared], is_of_file);
  for (const fs::path& ledger : {own, shared}) {
    ledgers.save(ledger);
    save_sketches(ledger);
  }
}

bool LedgerStore::part(const Holding& records, const std::string& other_file, OpenLedgers& ledgers) {
  bool parted = false;
  for (const Match& match : ledgers_of(records)) {
    if (other_file == records.path ||
        std::ranges::count(known_[match.ledger], other_file, &Holding::path) == 0)
      continue;
    move_out(match.ledger == first_ledger_of(records) ? other_file : records.path, match.ledger, ledgers);
    parted = true;
  }
  if (parted) remember(first_ledger_of(records), records);
  return parted;
}

}  // namespace pate
