#include "api/run.h"

#include "api/inputs.h"
#include "api/release_files.h"

namespace pate {
namespace {

int rows_to_ask_about(const Settings& settings, int pool_rows) {
  if (settings.classic) return pool_rows;
  if (settings.queries > PublicSample::kMostRows)
    refuse("queries_over_sample", "{@queries} can be at most {}", PublicSample::kMostRows);
  return std::min(pool_rows, PublicSample::kMostRows);
}

// Room for the labels, the student and the report.
std::int64_t release_bytes(const Job& job) {
  constexpr std::int64_t kReport = 512 << 10;
  constexpr std::int64_t kWidestLayer = 512;
  const std::int64_t outputs = job.classes().count() + (job.pool.holds_images() ? kWidestLayer : 64);
  return labels_csv_bytes(job.pool.count(), job.classes()) + kReport +
         4 * outputs * Features{job.pool.encoder}.width();
}

Preparation preparation_for(const Job& job, Settings settings, Bill bill, bool needs_count,
                            const Secret& secret) {
  if (settings.baseline && !job.test)
    refuse("baseline_needs_test", "{@baseline} needs {@test}, to measure both models on");
  if (settings.classic && !job.pool.holds_images())
    refuse("classic_needs_images", "the classic recipe is for images");
  const int rows = rows_to_ask_about(settings, static_cast<int>(job.pool.filled_rows().size()));
  auto reserve_at = [settings, rows, needs_count, classes = job.classes().count()](double delta) mutable {
    settings.delta = delta;
    return reserve(settings, classes, rows, needs_count);
  };
  bill.result_bytes = release_bytes(job);
  if (const auto* table = std::get_if<TableEncoder>(&job.pool.encoder))
    bill.purchase.columns = names_in(table->schema());
  Reservation reservation = reserve_at(settings.delta);
  return {std::move(bill), std::move(reservation), secret, reserve_at};
}

Prepared<Run> prepare_classic(Job given, PrivateRecords records, Preparation preparation,
                              const Secret& secret) {
  const auto job = std::make_shared<const Job>(std::move(given));
  return {std::move(preparation), [job, secret, records = std::move(records)](
                                      const Reservation& reserved, auto curator, const Context& context) {
            Dice dice = public_dice(secret);
            return Run{job, run_classic(*job, records, {reserved, *curator, secret, dice}, context)};
          }};
}

// With a public number of teachers, the plan is known beforehand.
void check_plan(const StudiedJob& studied, const VoteSum& votes) {
  Settings settings = studied.job.settings;
  settings.teachers = std::min(votes.teachers(settings.teachers).value_or(0), limits::kTeachers);
  if (settings.teachers == 0) return;
  const Facts facts = studied.study.facts(0);
  const Reservation reservation = reserve(settings, facts.classes, facts.pool_rows, false);
  stop_if_swamped(make_plan(settings, facts, reservation.budget, reservation.mechanism), settings,
                  reservation);
}

// Studies the public rows now, and leaves `train` for after the charge.
template <typename Data, typename Train>
Prepared<Run> prepare_studied(Job job, Data data, Train train, Preparation preparation, const Secret& secret,
                              const Context& context) {
  context.progress("study", 0);
  Dice dice = public_dice(secret);
  const auto studied = std::make_shared<const StudiedJob>(std::move(job), dice, context);
  if constexpr (std::is_same_v<Data, VoteSum>) check_plan(*studied, data);
  return {std::move(preparation), [=, data = std::move(data)](const Reservation& reserved, auto curator,
                                                              const Context& later) mutable {
            return Run{{studied, &studied->job},
                       train(studied->job, studied->study, data, {reserved, *curator, secret, dice}, later)};
          }};
}

}  // namespace

Prepared<Run> prepare_run(Job job, PrivateRecords records, const Secret& secret, const Context& context,
                          std::vector<Source> sources) {
  Preparation preparation =
      preparation_for(job, job.settings, {"run", records.unit(), std::move(sources)}, true, secret);
  if (job.settings.classic)
    return prepare_classic(std::move(job), std::move(records), std::move(preparation), secret);
  return prepare_studied(std::move(job), std::move(records), run_planned, std::move(preparation), secret,
                         context);
}

Prepared<Run> prepare_run(Job job, VoteSum votes, const Secret& secret, const Context& context,
                          std::vector<Source> sources) {
  if (job.settings.method == Method::kGradient || job.settings.classic || job.settings.baseline)
    refuse("needs_records",
           "{@method=gradient}, {@recipe=classic} and {@baseline} need the private records, not votes");
  votes.require_pool(job.pool);
  job.settings.method = Method::kPate;
  Preparation preparation = preparation_for(job, job.settings, {"run", unit_of(votes), std::move(sources)},
                                            !votes.teachers(job.settings.teachers), secret);
  return prepare_studied(std::move(job), std::move(votes), run_from_votes, std::move(preparation), secret,
                         context);
}

Prepared<Run> prepare_run(const Request& request, const Context& context) {
  return Prepared<Run>::from(request, context, [&](const Context& listening) {
    if (!request.has("dataset") && !request.has("private") && !request.has("votes")) {
      if (!request.takes("dataset"))
        refuse("data_required", "say what to learn from: {@private} or {@votes}");
      refuse("data_or_dataset_required",
             "say what to learn from: {@dataset=mnist}, {@private=FILE} or {@votes=FILE}");
    }
    const Secret secret = secret_in(request);
    Job job = read_job(request, listening);
    if (request.has("votes")) {
      VoteSum votes = read_vote_sum(request, job.classes(), listening);
      fit_to_pool(votes, request, job.pool);
      std::vector<Source> sources = sources_of_votes(request, votes);
      return prepare_run(std::move(job), std::move(votes), secret, listening, std::move(sources));
    }
    PrivateRecords records = read_records(request, job, listening);
    const Source source = source_of_records(request, records.sketch);
    return prepare_run(std::move(job), std::move(records), secret, listening, {source});
  });
}

std::shared_ptr<const StudiedJob> study_for_lab(const Request& request, const Context& context) {
  request.require_whole();
  Job job = read_job(request, context);
  if (!job.pool.holds_images()) refuse("lab_needs_images", "the lab takes images");
  job.settings.method = Method::kPate;
  context.progress("study", 0);
  Dice dice = public_dice(Secret());
  return std::make_shared<const StudiedJob>(std::move(job), dice, context);
}

Prepared<std::unique_ptr<Lab>> prepare_lab(std::shared_ptr<const StudiedJob> studied, Settings settings,
                                           PrivateRecords records, bool votes_seen, const Secret& secret,
                                           std::vector<Source> sources) {
  if (settings.method == Method::kGradient || settings.classic)
    refuse("lab_needs_pate", "the lab runs planned PATE only");
  settings.method = Method::kPate;
  Preparation preparation =
      preparation_for(studied->job, settings, {"lab", records.unit(), std::move(sources)}, true, secret);
  return {std::move(preparation), [=, studied = std::move(studied), records = std::move(records)](
                                      const Reservation& reserved, auto curator, const Context& context) {
            return std::make_unique<Lab>(studied, settings, records, votes_seen, reserved, std::move(curator),
                                         secret, context);
          }};
}

Prepared<std::unique_ptr<Lab>> prepare_lab(const Request& request, std::shared_ptr<const StudiedJob> studied,
                                           const Context& context) {
  return Prepared<std::unique_ptr<Lab>>::from(request, context, [&](const Context& listening) {
    const Settings settings = settings_in(request);
    PrivateRecords records = read_records(request, studied->job, listening);
    const Source source = source_of_records(request, records.sketch);
    return prepare_lab(std::move(studied), settings, std::move(records), request.flag("votes_seen"), Secret(),
                       {source});
  });
}

DryRun plan_dry_run(const Request& request, const Context& context) {
  request.require_whole();
  const Settings settings = settings_in(request);
  const Facts facts{request.number("records"), classes_in(request).count(),
                    rows_to_ask_about(settings, request.whole("public_rows")),
                    request.text("data") != "table", request.text("data") == "clustered-images"};
  DryRun result{dry_run(settings, facts), reserve(settings, facts.classes, facts.pool_rows).budget.cost()};
  for (const Message& warning : result.plan.warnings) context.warn(warning);
  if (result.plan.is_swamped && settings.stops_if_swamped)
    context.warn(say("would_stop", "Such a run would stop at its count, unless told to go on."));
  return result;
}

}  // namespace pate
