#include "api/votes.h"

#include "api/inputs.h"
#include "api/release_files.h"
#include "methods/teachers/teachers.h"

namespace pate {
namespace {

Shard shard_in(const Request& request) {
  const std::vector<double> parts = request.numbers("shard");
  if (parts.empty()) return {};
  if (parts[0] > parts[1]) refuse("shard_form", "{@shard} must be I/N with I from 1 to N");
  return {static_cast<int>(parts[0]) - 1, static_cast<int>(parts[1])};
}

}  // namespace

Taught teach(const Request& request, const Context& context) {
  request.require_whole();
  const Shard shard = shard_in(request);
  const Job job = read_job(request, context);
  PrivateRecords records = read_records(request, job, context);
  Provenance provenance{std::string(records.unit()),    job.pool.fingerprint(kVotesFormat),
                        records.fingerprint(),          shard,
                        fold(request.text("group_by")), request.input("private").path};
  provenance.sketch = records.sketch;
  provenance.as_read = records.sketch_as_read();
  records.keep(shard);
  provenance.people = distinct(records.person_keys);
  const int teachers = job.settings.teachers;
  const Votes votes = vote_on_pool(records, job.pool, job.classes().count(), teachers, Secret(), context);
  return {write_votes(votes, teachers, job.classes(), provenance), teachers, votes.queries()};
}

Priced analyze(const Request& request, const Context& context) {
  request.require_whole();
  const Settings settings = settings_in(request);
  const VoteSum sum = read_vote_sum(request, classes_in(request), context);
  return {analyze_votes(sum.votes(), settings.mechanism.value(), settings.delta, request.whole("moments")),
          settings.delta, std::string(sum.unit()), sum.votes().queries()};
}

Prepared<Labelled> prepare_label(const Request& request, const Context& context) {
  return Prepared<Labelled>::from(request, context, [&](const Context& listening) -> Prepared<Labelled> {
    const Settings settings = settings_in(request);
    const Classes classes = classes_in(request);
    const auto votes = std::make_shared<const VoteSum>(read_vote_sum(request, classes, listening));
    const auto reserve_at = [settings, votes](double delta) {
      Settings tighter = settings;
      tighter.delta = delta;
      return reserve_labelling(tighter, *votes, {});
    };
    const Bill bill{.what = "label",
                    .unit = unit_of(*votes),
                    .sources = sources_of_votes(request, *votes),
                    .result_bytes = labels_csv_bytes(votes->votes().queries(), classes)};
    return {{bill, reserve_labelling(settings, *votes, listening), secret_in(request), reserve_at},
            [=](const Reservation& reserved, auto curator, const Context& later) {
              return Labelled{classes, label_votes(settings, *votes, reserved, *curator, later)};
            }};
  });
}

}  // namespace pate
