#include "wasm/pending.h"

#include "base/errors.h"
#include "data/privacy_file.h"

namespace pate::js {
namespace {

struct Held {
  int ticket;
  Bill bill;
  Execute execute;
  std::optional<Receipt> receipt{};
};

std::unique_ptr<Held> held;
int tickets_given = 0;

val cost_of(const Bill& bill) { return cost_out(bill.cost, bill.unit); }

Held& held_for(const Fields& fields) {
  if (const int ticket = fields.whole("ticket"); !held || held->ticket != ticket)
    refuse("stale_ticket", "that job has been executed or dropped, or another was prepared after it");
  return *held;
}

val charge(const Fields& fields) {
  Held& job = held_for(fields);
  if (job.receipt) refuse("charged_twice", "that job has already been charged");
  Ledger ledger{job.bill.sources.front().input.name, {}, {}};
  if (fields.has("ledger")) {
    Reader reader = fields.file("ledger");
    ledger = naming(reader.name(), [&] { return read_ledger(reader); });
  }
  if (fields.has("cap")) {
    const Fields cap = fields.part("cap");
    cap.allow_only({"epsilon", "delta"});
    ledger.set_cap({cap.number("epsilon"), cap.number("delta")});
  }
  const auto now = val::global("Date").new_().call<std::string>("toISOString");
  job.receipt.emplace(ledger.charge(job.bill.entry(now.substr(0, now.find('.')) + "Z")));
  return object({{"ledger", bytes(write_ledger(ledger))},
                 {"runs", ledger.entries.size()},
                 {"totals", totals_out(ledger)}});
}

val execute_held(const Fields& fields, Receipt receipt) {
  const std::unique_ptr<Held> job = std::move(held);
  return job->execute(std::move(receipt), fields.context());
}

val execute(const Fields& fields) {
  Held& job = held_for(fields);
  if (fields.flag("withoutLedger", false)) return execute_held(fields, Receipt::without_ledger());
  if (!job.receipt) refuse("not_charged", "charge a ledger for this job first, or say withoutLedger: true");
  return execute_held(fields, std::move(*job.receipt));
}

val discard(const Fields& fields) {
  held_for(fields);
  drop_held();
  return val::undefined();
}

}  // namespace

val hold(Bill bill, std::span<const Message> warnings, Execute execute) {
  held = std::make_unique<Held>(Held{++tickets_given, std::move(bill), std::move(execute)});
  return object(
      {{"ticket", held->ticket}, {"cost", cost_of(held->bill)}, {"warnings", list(warnings, message_out)}});
}

void drop_held() { held.reset(); }

val announce_and_execute(const Fields& fields) {
  const std::unique_ptr<Held> job = std::move(held);
  fields.tell(object({{"type", "charge"}, {"cost", cost_of(job->bill)}}));
  return job->execute(Receipt::without_ledger(), fields.context());
}

EMSCRIPTEN_BINDINGS(pending) {
  bind<charge>("charge", {"ticket", "ledger", "cap"});
  bind<execute>("execute", {"ticket", "withoutLedger"});
  bind<discard>("discard", {"ticket"});
}

}  // namespace pate::js
