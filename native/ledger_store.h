#pragma once

#include <deque>
#include <map>
#include <set>

#include "data/sketch.h"
#include "native/descriptor.h"
#include "privacy/ledger.h"

namespace pate {

namespace fs = std::filesystem;

// Where a user's state is kept. Refuses an environment that names no place.
fs::path state_folder();

Ledger load_ledger(const fs::path& path);

// Some private records: where they lie (nothing for a pipe), and their sketch.
struct Holding {
  std::string path;
  Sketch sketch;
};

// Ledgers on disk, each locked from when it is opened until this ends. Changes are kept only by save().
class OpenLedgers {
 public:
  // An absent one is new, and accounts for `source`.
  Ledger& open(const fs::path& path, const std::string& source);
  void save(const fs::path& path);

 private:
  std::deque<Descriptor> locks_;
  std::map<fs::path, Ledger> ledgers_;
};

// The records' own ledgers, in the state folder. Beside each lie the sketches of the files that it has paid
// for. One process at a time holds the store, so that two copies of a file cannot each start a ledger.
class LedgerStore {
 public:
  struct Match {
    fs::path ledger;
    std::string earlier_file{};  // that holds the same records, if the path alone did not tell
  };

  LedgerStore();

  static fs::path folder() { return state_folder() / "ledgers"; }

  // The one that these records start, if they match none.
  static fs::path first_ledger_of(const Holding& records);

  // Every ledger that the records have been in, by their path or their rows. Their own comes first.
  [[nodiscard]] std::vector<Match> ledgers_of(const Holding& records) const;

  [[nodiscard]] bool is_empty() const { return known_.empty(); }

  void remember(const fs::path& ledger, const Holding& records);

  // Gives the records and `other_file` a ledger each, with what each has spent. False if they shared none.
  bool part(const Holding& records, const std::string& other_file, OpenLedgers& ledgers);

 private:
  void sketch_unsketched(const fs::path& ledger);
  void save_sketches(const fs::path& ledger);
  void move_out(const std::string& file, const fs::path& shared, OpenLedgers& ledgers);

  std::optional<Descriptor> lock_;
  std::map<fs::path, std::vector<Holding>> known_;
};

}  // namespace pate
