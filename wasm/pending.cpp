#include "wasm/pending.h"

#include "base/errors.h"
#include "data/ledger_file.h"

namespace pate::js {
namespace {

struct Held {
  int ticket;
  std::shared_ptr<Preparation> preparation;
  Execute execute;
  std::optional<Receipt> receipt{};
  Ledger ledger{};  // once it has been charged
};

std::unique_ptr<Held> held;
int tickets_given = 0;

val cost_of(const Bill& bill) { return cost_out(bill.cost, bill.unit.name); }

val ledger_out(const Ledger& ledger) {
  return object({{"ledger", bytes(write_ledger(ledger))},
                 {"runs", ledger.entries.size()},
                 {"totals", totals_out(ledger)}});
}

Held& held_for(const Fields& fields) {
  if (const int ticket = fields.whole("ticket"); !held || held->ticket != ticket)
    refuse("stale_ticket", "that job has been executed or dropped, or another was prepared after it");
  return *held;
}

val charge(const Fields& fields) {
  Held& job = held_for(fields);
  if (job.receipt) refuse("charged_twice", "that job has already been charged");
  const Bill& bill = job.preparation->bill();
  Ledger ledger{bill.sources.front().input.name, {}, {}};
  if (fields.has("ledger")) {
    Reader reader = fields.file("ledger");
    ledger = naming(reader.name(), [&] { return read_ledger(reader); });
  }
  if (fields.has("cap")) {
    const Fields cap = fields.part("cap");
    cap.allow_only({"epsilon", "delta"});
    ledger.set_cap({cap.number("epsilon"), cap.number("delta")});
  }
  if (ledger.cap) job.preparation->keep_within(*ledger.cap);
  const auto now = val::global("Date").new_().call<std::string>("toISOString");
  job.receipt.emplace(ledger.charge(bill.entry(now.substr(0, now.find('.')) + "Z")));
  job.ledger = std::move(ledger);
  return ledger_out(job.ledger);
}

val execute_held(std::unique_ptr<Held> job, const Fields& fields, Receipt receipt) {
  try {
    return job->execute(std::move(receipt), fields.context());
  } catch (const Swamped& stop) {
    val event =
        object({{"type", "amend"}, {"cost", cost_out(stop.cost, job->preparation->bill().unit.name)}});
    if (job->receipt) {
      job->ledger.entries.back() = stop.in_place_of(job->ledger.entries.back());
      event.set("charged", ledger_out(job->ledger));
    }
    fields.tell(event);
    throw;
  }
}

val execute(const Fields& fields) {
  Held& job = held_for(fields);
  if (fields.flag("withoutLedger", false))
    return execute_held(std::move(held), fields, Receipt::without_ledger());
  if (!job.receipt) refuse("not_charged", "charge a ledger for this job first, or say withoutLedger: true");
  return execute_held(std::move(held), fields, std::move(*job.receipt));
}

val discard(const Fields& fields) {
  held_for(fields);
  drop_held();
  return val::undefined();
}

}  // namespace

val hold(std::shared_ptr<Preparation> preparation, Execute execute) {
  held = std::make_unique<Held>(Held{++tickets_given, std::move(preparation), std::move(execute)});
  return object({{"ticket", held->ticket},
                 {"cost", cost_of(held->preparation->bill())},
                 {"warnings", list(held->preparation->warnings(), message_out)}});
}

void drop_held() { held.reset(); }

val announce_and_execute(const Fields& fields) {
  std::unique_ptr<Held> job = std::move(held);
  fields.tell(object({{"type", "charge"}, {"cost", cost_of(job->preparation->bill())}}));
  return execute_held(std::move(job), fields, Receipt::without_ledger());
}

EMSCRIPTEN_BINDINGS(pending) {
  bind<charge>("charge", {"ticket", "ledger", "cap"});
  bind<execute>("execute", {"ticket", "withoutLedger"});
  bind<discard>("discard", {"ticket"});
}

}  // namespace pate::js
