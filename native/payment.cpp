#include "native/payment.h"

#include <ctime>

#include "native/input_files.h"
#include "native/wording.h"

namespace pate {
namespace {

constexpr double kDefaultCapDelta = 1e-4;

// The records behind votes are known by their own path, if they are on this machine.
Holding holding_of(const Source& source) {
  std::error_code ignored;
  return {fs::is_regular_file(source.records_path, ignored) ? real_path(source.records_path).string()
                                                            : source.input.path,
          source.sketch.cut_to(Sketch::kForLedgers)};
}

std::string time_now() {
  const std::time_t now = std::time(nullptr);
  std::array<char, 32> text{};
  std::strftime(text.data(), text.size(), "%FT%TZ", std::gmtime(&now));
  return text.data();
}

// With no state folder, a named ledger is all that there can be. A folder that holds ledgers may hold a cap.
std::optional<LedgerStore> open_store(const Request& request, const Context& context) {
  bool holds_ledgers = false;
  try {
    holds_ledgers = fs::exists(LedgerStore::folder() / "store.lock");
    return std::optional<LedgerStore>(std::in_place);
  } catch (const std::system_error& error) {
    if (holds_ledgers)
      refuse("store_unusable", "the ledgers in {} cannot be written: {}. Nothing was spent",
             LedgerStore::folder().string(), error.code().message());
    if (!request.has("ledger")) {
      refuse("no_state_folder",
             "there is nowhere to keep a ledger ({}). Set XDG_STATE_HOME to a folder that you can write to, "
             "or name a file with {@ledger}",
             error.what());
    }
    context.warn(say("only_named_ledger",
                     "There is no state folder to write to, so only {} is charged. Name it every time.",
                     request.text("ledger")));
    return std::nullopt;
  }
}

void require_room(const Ledger& ledger, const Ledger::Entry& entry, const std::string& name) {
  const Message place = say("ledger_named", "ledger {}", name);
  try {
    naming(place, [&] { ledger.require_room(entry); });
  } catch (const BudgetError& error) {
    throw BudgetError(say("within", "{}: {}", place, error.message));
  }
}

}  // namespace

std::string describe_totals(const Ledger& ledger, const LedgerUnit& unit) {
  const Cost spent = ledger.spent(unit);
  std::string text = concat("ε = ", brief(spent.epsilon, 8), ", δ = ", spent.delta, " spent so far per ",
                            in_words(unit.describe()));
  if (const auto left = ledger.left())
    text += concat("; ε = ", brief(left->epsilon, 8), ", δ = ", left->delta, " left");
  const auto voided = std::ranges::count(ledger.entries, false, &Ledger::Entry::is_private);
  if (voided > 0)
    text += concat(". That holds only if nothing is published from ", counted(voided, "seeded run"));
  return text + ".";
}

void Payment::open_own(const Holding& records, LedgerStore& store, OpenLedgers& ledgers) {
  std::vector<LedgerStore::Match> matches = store.ledgers_of(records);
  const std::string source = records.path.empty() ? "a pipe" : records.path;
  if (matches.empty()) {
    matches.push_back({LedgerStore::first_ledger_of(records)});
    if (!request_.has("ledger") && !store.is_empty())
      context_.note(say("new_ledger",
                        "These records are new here, so their total starts from zero. If another file is "
                        "about the same people, give both one {@ledger}."));
  }
  for (const auto& [path, earlier_file] : matches) {
    if (!earlier_file.empty()) {
      context_.note(say("records_known",
                        "{} holds records of {}, so that file's ledger is charged. If the two are unrelated, "
                        "part them: pate ledger {0} {@apart_from} {1}",
                        source, earlier_file));
    }
    if (std::ranges::count(accounts_, path, &Account::path) > 0) continue;
    Ledger& ledger = ledgers.open(path, source);
    accounts_.push_back({path, &ledger, "for " + fs::path(ledger.source).filename().string(), false, source});
  }
  store.remember(matches.front().ledger, records);
}

void Payment::open_named(const std::string& source, OpenLedgers& ledgers) {
  const std::string given = request_.has("ledger") ? real_path(request_.text("ledger")).string() : "";
  std::set<std::string> paths;  // in one order for every process, so that two cannot deadlock
  for (const Account& own : accounts_) {
    for (const std::string& path : own.ledger->also_in) {
      if (!read_file(path, 1)) {
        refuse("named_ledger_missing",
               "these records have been charged to the ledger {}, which is not there now. Put it back or, to "
               "go on without it: pate ledger {} {@apart_from} {0}",
               path, own.source);
      }
      paths.insert(path);
    }
  }
  const bool given_is_own =
      std::ranges::any_of(accounts_, [&](const Account& own) { return real_path(own.path) == given; });
  if (!given.empty() && !given_is_own) paths.insert(given);
  const auto own_accounts = std::ssize(accounts_);
  for (const std::string& path : paths) {
    if (std::ranges::any_of(accounts_, [&](const Account& own) { return real_path(own.path) == path; }))
      continue;
    accounts_.push_back(
        {path, &ledgers.open(path, source), path == given ? request_.text("ledger") : path, true, source});
  }
  for (Account& own : std::span(accounts_).first(given.empty() || given_is_own ? 0 : own_accounts)) {
    if (std::ranges::count(own.ledger->also_in, given) == 0) own.ledger->also_in.push_back(given);
  }
  // So that no ledger names one that a crash kept from being written.
  std::rotate(accounts_.begin(), accounts_.begin() + own_accounts, accounts_.end());
}

// On the named ledger if there is one, and otherwise on the records' own.
void Payment::set_caps() {
  const std::vector<double> budget = request_.numbers("budget");
  for (const Account& account : accounts_) {
    const bool is_meant = request_.has("ledger")
                              ? real_path(account.path) == real_path(request_.text("ledger"))
                              : !account.is_named;
    if (budget.empty() || !is_meant) continue;
    const double delta = account.ledger->cap ? account.ledger->cap->delta : kDefaultCapDelta;
    naming(account.path.string(), [&] {
      account.ledger->set_cap({budget[0], budget.size() > 1 ? budget[1] : delta});
    });
  }
}

// Files about the same people may call their column differently. It is another unit only if these very
// records have been grouped by the ledger's column.
LedgerUnit Payment::unit_in(const Account& account, const LedgerUnit& unit) const {
  const std::vector<LedgerUnit> kept = account.ledger->units();
  if (!account.is_named || kept.size() != 1 || kept.front().name != unit.name || kept.front().may_be(unit))
    return unit;
  const bool grouped_so = std::ranges::any_of(accounts_, [&](const Account& own) {
    return !own.is_named && std::ranges::count(own.ledger->entries, kept.front(), &Ledger::Entry::unit) > 0;
  });
  return grouped_so ? unit : kept.front();
}

Receipt Payment::charge(Preparation& job) {
  std::optional<LedgerStore> store = open_store(request_, context_);
  OpenLedgers ledgers;
  for (const Source& source : job.bill().sources) {
    if (store) open_own(holding_of(source), *store, ledgers);
  }
  open_named(holding_of(job.bill().sources.at(0)).path, ledgers);
  set_caps();
  for (const Account& account : accounts_) {
    if (account.ledger->cap) job.keep_within(*account.ledger->cap);
  }

  // All are asked before any is charged. After a refusal, only a new cap is kept.
  const auto save_all = [&] {
    for (const Account& account : accounts_) ledgers.save(account.path);
  };
  const std::string now = time_now();
  try {
    for (Account& account : accounts_) {
      account.entry = job.bill().entry(now);
      account.entry.unit = unit_in(account, account.entry.unit);
      account.entry.purchase.source = account.source;
      account.entry.purchase.out = out_;
      naming(account.path.string(), [&] {
        if (account.is_named && account.name == request_.text("ledger"))
          account.ledger->require_unit(account.entry.unit);
      });
      require_room(*account.ledger, account.entry, account.name);
    }
  } catch (const Refusal&) {
    if (request_.has("budget")) save_all();
    throw;
  }
  std::optional<Receipt> receipt;
  for (const Account& account : accounts_) receipt.emplace(account.ledger->charge(account.entry));
  save_all();
  tell_totals();
  return std::move(receipt.value());
}

void Payment::amend(const Swamped& stop) {
  const std::optional<LedgerStore> store = open_store(request_, {});
  OpenLedgers ledgers;
  for (Account& account : accounts_) {
    account.ledger = &ledgers.open(account.path, account.source);
    account.ledger->amend(account.entry, stop.in_place_of(account.entry));
    ledgers.save(account.path);
  }
  tell_totals();
}

void Payment::tell_totals() const {
  for (const Account& account : accounts_) {
    context_.note(say(
        "ledger_total", "Ledger {}: {}{}", account.name, describe_totals(*account.ledger, account.entry.unit),
        account.ledger->units().size() > 1 ? " More was spent for another unit: see pate ledger." : ""));
  }
}

}  // namespace pate
