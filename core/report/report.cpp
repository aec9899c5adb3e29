#include "report/report.h"

#include <numeric>

#include "report/charts.h"
#include "report/style.h"

namespace pate {
namespace {

std::string card(std::string_view title, std::string_view sentence, std::string_view body,
                 bool wide = false) {
  return concat(wide ? "<section class=\"wide\">" : "<section>", "<h2>", title, "</h2><p>",
                escape_html(sentence), "</p>", body, "</section>");
}

std::string table_row(std::string_view heading, std::initializer_list<std::string> cells,
                      std::string_view tag = "td") {
  std::string html = concat("<tr><th>", escape_html(heading), "</th>");
  for (const std::string& cell : cells) html += concat('<', tag, '>', escape_html(cell), "</", tag, '>');
  return html + "</tr>";
}

std::string table(std::string_view rows) {
  return concat(R"(<div class="scroll" tabindex="0"><table>)", rows, "</table></div>");
}

std::string headline(const Outcome& outcome, const Wording& wording) {
  const auto figure = [](std::string_view name, std::string_view value) {
    return concat("<div><dt>", name, "</dt><dd>", value, "</dd></div>");
  };
  const Guarantee& guarantee = outcome.release.guarantee;
  const Findings& findings = outcome.findings;
  std::string html = figure(concat("ε at δ = ", guarantee.delta, ", per ", guarantee.unit),
                            guarantee.is_private() ? brief(guarantee.epsilon) : "none");
  if (findings.score) {
    html += figure("Test accuracy", percent(findings.score->accuracy));
    html += figure("Majority-class rate", percent(findings.score->majority_rate));
  }
  if (findings.baseline) html += figure("Baseline, with no privacy", percent(findings.baseline->accuracy));
  html = concat("<dl>", html, "</dl><p>", escape_html(in_english(explain(guarantee))),
                "</p><p>Plan: ", escape_html(in_english(describe(findings.plan))), "</p>");
  for (const Message& warning : findings.plan.warnings)
    html += concat("<p class=\"warning\">", escape_html(in_english(warning, wording)), "</p>");
  return html;
}

std::string agreement(std::span<const Exchange> exchanges) {
  constexpr int kBars = 20;
  std::vector<double> queries(kBars);
  int answered = 0;
  int overturned = 0;
  for (const Exchange& exchange : exchanges) {
    const auto& counts = exchange.counts;
    const std::int64_t top = *std::max_element(counts.begin(), counts.end());
    ++queries[top * kBars / (std::accumulate(counts.begin(), counts.end(), std::int64_t{0}) + 1)];
    answered += exchange.label ? 1 : 0;
    overturned += exchange.label && counts[*exchange.label] < top ? 1 : 0;
  }
  const std::string summary =
      concat(with_commas(answered), " of ", counted(std::ssize(exchanges), "query", "queries"),
             " were answered, and noise overturned the plurality in ", with_commas(overturned), ".");
  return card("Teacher agreement", summary,
              bar_chart(queries, {"share of the votes for the top class (%)", "queries", 100}, summary));
}

std::string spending(const Outcome& outcome) {
  const Guarantee& guarantee = outcome.release.guarantee;
  const Budget& spent = outcome.findings.spent;
  const int steps = spent.payments();
  std::vector<Point> points;
  for (int step = 0; step <= steps; ++step) {
    if (step % (steps / 100 + 1) == 0 || step == steps)
      points.push_back({static_cast<double>(step), spent.epsilon_after(step)});
  }
  const std::string summary = concat(
      "ε as the noisy answers add up. The guarantee is all that was reserved: ", guarantee.epsilon, ".");
  return card(
      "Budget spent", summary,
      line_chart(points, {"noisy answers", "ε", std::max(1.0, 1.0 * steps), guarantee.epsilon}, summary));
}

std::string charges(const Outcome& outcome) {
  std::string rows = table_row("Purpose", {"Noise", "Scale", "Sensitivity", "Count"}, "th");
  for (const Charge& charge : outcome.release.guarantee.charges) {
    rows += table_row(charge.purpose,
                      {charge.noise == Noise::kGaussian ? "Gaussian" : "Laplace", brief(charge.scale, 4),
                       brief(charge.sensitivity), with_commas(charge.count)});
  }
  std::string body = table(rows);
  if (const auto& analysis = outcome.findings.analysis) {
    body += concat("<p>The same queries as the ", analysis->paper_year, " PATE paper counts them. ",
                   escape_html(in_english(explain(*analysis))), "</p>",
                   table(table_row("Data-independent ε", {brief(analysis->data_independent)}) +
                         table_row("Data-dependent ε", {brief(analysis->data_dependent)})));
  }
  return card("What was charged", "These charges are in privacy.json, and pate verify adds them up again.",
              body);
}

std::string learning_curve(std::span<const float> losses) {
  std::vector<Point> points;
  for (const float loss : losses) points.push_back({static_cast<double>(points.size() + 1), loss});
  const std::string summary = concat("The student's training loss went from ", brief(losses.front(), 3),
                                     " to ", brief(losses.back(), 3), ".");
  return card("Learning curve", summary,
              line_chart(points, {"epochs", "cross-entropy", points.back().x}, summary));
}

std::string recall(const Findings& findings, const Score& score, const Classes& classes) {
  std::string rows = findings.baseline ? table_row("Class", {"Test rows", "Recall", "Baseline"}, "th")
                                       : table_row("Class", {"Test rows", "Recall"}, "th");
  for (int label = 0; label < classes.count(); ++label) {
    const int total = score.rows_of(label);
    const auto rate = [&](const Score& of) {
      return total == 0 ? "–" : percent(1.0 * of.confusion[label][label] / total);
    };
    rows += findings.baseline
                ? table_row(classes.name(label), {with_commas(total), rate(score), rate(*findings.baseline)})
                : table_row(classes.name(label), {with_commas(total), rate(score)});
  }
  return card("Recall by class", "Noise hurts rare classes first, and overall accuracy can hide that.",
              table(rows));
}

std::string confusion(const Score& score, const Classes& classes) {
  constexpr int kMostShown = 100;
  const int shown = std::min(classes.count(), kMostShown);
  std::string rows = "<tr><td></td>";
  for (int label = 0; label < shown; ++label)
    rows += concat("<th>", escape_html(classes.name(label)), "</th>");
  for (int truth = 0; truth < shown; ++truth) {
    rows += concat("</tr><tr><th>", escape_html(classes.name(truth)), "</th>");
    for (const int count : std::span(score.confusion[truth]).first(shown)) {
      if (count == 0) {
        rows += "<td></td>";
      } else {
        rows +=
            concat("<td style=\"--share:", decimals(0.45 * std::sqrt(1.0 * count / score.rows_of(truth)), 2),
                   "\">", count, "</td>");
      }
    }
  }
  return card("Confusion matrix",
              concat("Test rows by true class (down) and predicted class (across)",
                     shown < classes.count() ? ", for the first 100 classes." : "."),
              table(rows + "</tr>"), shown > 10);
}

std::string samples(const Images& images, const Release& release) {
  constexpr int kShown = 36;
  std::string figures;
  for (int row = 0; row < std::min(images.count(), kShown); ++row) {
    const std::string& name = release.model.classes().name(release.labels[row]);
    figures += concat("<figure>", thumbnail(images, row, concat("Public image ", row)), "<figcaption>",
                      escape_html(name), "</figcaption></figure>");
  }
  return card("Sample images", "The first public images, with their released labels.",
              concat("<div class=\"gallery\">", figures, "</div>"), true);
}

}  // namespace

std::string write_report(const Job& job, const Outcome& outcome, const Wording& wording) {
  const Findings& findings = outcome.findings;
  std::string cards;
  if (findings.score)
    cards += recall(findings, *findings.score, job.classes()) + confusion(*findings.score, job.classes());
  if (!findings.exchanges.empty()) cards += agreement(findings.exchanges);
  cards += spending(outcome);
  if (!findings.losses.empty()) cards += learning_curve(findings.losses);
  cards += charges(outcome);
  if (const auto* images = std::get_if<Images>(&job.pool.records)) cards += samples(*images, outcome.release);

  return concat(
      R"(<!doctype html><html lang="en"><meta charset="utf-8"><meta name="viewport" content="width=device-width,initial-scale=1">)"
      R"(<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">)"
      "<title>pate report</title><style>",
      kReportStyle,
      "</style><main><h1>pate report</h1>"
      R"(<p class="warning"><strong>Private.</strong> This page is for the holder of the data. The guarantee )"
      "covers only the files in release/, and not this page.</p>",
      headline(outcome, wording), "<div class=\"cards\">", cards, "</div></main></html>\n");
}

}  // namespace pate
