#include "native/ledger_files.h"

#include <sys/file.h>

#include <ctime>
#include <deque>
#include <map>

#include "base/errors.h"
#include "data/privacy_file.h"
#include "native/descriptor.h"
#include "native/input_files.h"
#include "native/output_files.h"

namespace pate {
namespace {

constexpr double kDefaultCapDelta = 1e-4;

// The records behind votes pay if they are on this machine.
std::string payer_of(const Source& source) {
  std::error_code ignored;
  return fs::is_regular_file(source.records_path, ignored) ? source.records_path : source.input.name;
}

std::string time_now() {
  const std::time_t now = std::time(nullptr);
  std::array<char, 32> text{};
  std::strftime(text.data(), text.size(), "%FT%TZ", std::gmtime(&now));
  return text.data();
}

// A total that leaves out what the file's own ledger holds would pass for the whole.
void warn_of_own_ledger(const std::string& source, const fs::path& chosen, const Context& context) {
  fs::path own;
  try {
    own = default_ledger_for(source);
  } catch (const InputError&) {
    return;  // with no state folder there is no other ledger
  }
  if (std::error_code ignored; !fs::exists(own, ignored) || real_path(own) == real_path(chosen)) return;
  context.warn(say("own_ledger",
                   "{} also has its own ledger, which this total leaves out. See pate ledger {0}", source));
}

}  // namespace

fs::path default_ledger_folder() {
  // The XDG specification has a relative path ignored.
  if (const char* state = std::getenv("XDG_STATE_HOME"); state != nullptr && state[0] == '/') {
    return fs::path(state) / "pate" / "ledgers";
  }
  const char* home = std::getenv("HOME");
  if (home == nullptr || home[0] == 0)
    refuse("no_home", "HOME is not set, so there is no place for a ledger. Name one with {@ledger}");
  return fs::path(home) / ".local" / "state" / "pate" / "ledgers";
}

fs::path default_ledger_for(const fs::path& source) {
  return default_ledger_folder() / (hexadecimal(fingerprint(real_path(source).string())) + ".json");
}

Ledger load_ledger(const fs::path& path) {
  Reader reader = open_reader(path);
  return naming(reader.name(), [&] { return read_ledger(reader); });
}

std::string describe_totals(const Ledger& ledger, std::string_view unit) {
  const Cost spent = ledger.spent(unit);
  std::string text =
      concat("ε = ", brief(spent.epsilon, 8), ", δ = ", spent.delta, " spent so far per ", printable(unit));
  if (const auto left = ledger.left(unit))
    text += concat("; ε = ", brief(left->epsilon, 8), ", δ = ", left->delta, " left");
  const auto voided = std::count_if(ledger.entries.begin(), ledger.entries.end(),
                                    [](const auto& entry) { return !entry.is_private; });
  if (voided > 0)
    text += concat(". That holds only if nothing is published from ", counted(voided, "seeded run"));
  return text + ".";
}

Receipt charge_ledgers(const Request& request, const Bill& bill, const Context& context) {
  const std::string named = request.text("ledger");
  const std::vector<double> budget = request.numbers("budget");
  std::map<fs::path, Ledger> ledgers;  // in one order for every process, so that two cannot deadlock
  for (const Source& given : bill.sources) {
    const std::string source = payer_of(given);
    if (named.empty() && !fs::is_regular_file(source)) {
      refuse("pipe_has_no_ledger",
             "{} is a pipe, with no path to keep a ledger under. Name one with {@ledger}", source);
    }
    if (!named.empty()) warn_of_own_ledger(source, named, context);
    ledgers.try_emplace(real_path(named.empty() ? default_ledger_for(source) : fs::path(named)),
                        Ledger{real_path(source).string(), {}, {}});
  }
  std::deque<Descriptor> locks;
  std::optional<Receipt> receipt;
  for (auto& entry : ledgers) {
    const fs::path& path = entry.first;
    Ledger& ledger = entry.second;
    if (fs::create_directories(path.parent_path())) fs::permissions(path.parent_path(), fs::perms::owner_all);
    const Descriptor& lock = locks.emplace_back(path.string() + ".lock", O_RDWR | O_CREAT);
    lock.checked(flock(lock.number(), LOCK_EX));
    if (fs::exists(path) && fs::file_size(path) > 0) ledger = load_ledger(path);

    naming(path.string(), [&] {
      if (!named.empty()) ledger.require_unit(bill.unit);
      if (!budget.empty()) {
        const double delta = ledger.cap ? ledger.cap->delta : kDefaultCapDelta;
        ledger.set_cap({budget[0], budget.size() > 1 ? budget[1] : delta});
        write_private_file(path, write_ledger(ledger));  // the cap stays even if this charge is refused
      }
      receipt.emplace(ledger.charge(bill.entry(time_now())));
    });
  }
  for (const auto& [path, ledger] : ledgers) {
    write_private_file(path, write_ledger(ledger));
    const std::string name = named.empty() ? "for " + fs::path(ledger.source).filename().string() : named;
    context.note(say("ledger_total", "Ledger {}: {}{}", name, describe_totals(ledger, bill.unit),
                     ledger.units().size() > 1 ? " More was spent for another unit: see pate ledger." : ""));
  }
  return std::move(receipt.value());
}

}  // namespace pate
