#include <numeric>

#include "learning/backprop.h"
#include "learning/kernels.h"
#include "learning/kmeans.h"
#include "learning/trainer.h"
#include "support.h"

namespace pate::test {
namespace {

Matrix random_matrix(int rows, int columns, Dice& dice, float zeros = 0) {
  Matrix made(rows, columns);
  for (float& value : std::span(made.data(), made.size())) value = dice.uniform() < zeros ? 0 : dice.bell();
  return made;
}

Matrix slow_product(const Matrix& left, const Matrix& right, const Matrix& bias) {
  Matrix product(left.rows(), right.cols());
  for (int row = 0; row < product.rows(); ++row) {
    for (int column = 0; column < product.cols(); ++column) {
      double sum = bias(0, column);
      for (int inner = 0; inner < right.rows(); ++inner)
        sum += double{left(row, inner)} * right(inner, column);
      product(row, column) = static_cast<float>(sum);
    }
  }
  return product;
}

float largest_gap(const Matrix& a, const Matrix& b) { return (a - b).cwiseAbs().maxCoeff(); }

TEST_CASE("each product kernel agrees with the slow, obvious one") {
  Dice dice(2);
  for (int trial = 0; trial < 40; ++trial) {
    const int rows = 1 + dice.below(trial < 30 ? 20 : 200);
    const Matrix left = random_matrix(rows, 1 + dice.below(300), dice, 0.7F);
    const Matrix right =
        random_matrix(static_cast<int>(left.cols()), kColumnBlock * (1 + dice.below(11)), dice);
    const Matrix bias = random_matrix(1, static_cast<int>(right.cols()), dice);
    const Matrix expected = slow_product(left, right, bias);
    const auto agrees = [&](const std::function<void(Matrix&)>& compute) {
      Matrix out = Matrix::Zero(rows, right.cols());
      compute(out);
      return largest_gap(out, expected) < 1e-4;
    };
    SparseRows sparse;
    sparse.append(left);
    Tiles tiles;
    const Matrix turned = left.transpose();
    CHECK(agrees([&](Matrix& out) { multiply(left, right, out, bias.data()); }));
    CHECK(agrees([&](Matrix& out) { multiply(sparse, 0, right, out, bias.data()); }));
    tiles.assign(left);
    CHECK(agrees([&](Matrix& out) { multiply(tiles, 0, right, out, bias.data()); }));
    tiles.assign_transposed(turned);
    CHECK(agrees([&](Matrix& out) { multiply(tiles, 0, right, out, bias.data()); }));
    CHECK(agrees([&](Matrix& out) {
      multiply_transposed(turned, right, out);
      out.rowwise() += bias.row(0);
    }));
  }
}

TEST_CASE("softmax agrees with its definition, and leaves the padding zero") {
  Dice dice(3);
  for (const int classes : {2, 16, 37}) {
    Matrix scores = random_matrix(1, padded(classes), dice) * 3;
    Matrix expected = Matrix::Zero(1, scores.cols());
    for (int label = 0; label < classes; ++label) expected(0, label) = std::exp(scores(0, label));
    scores.array() += 200;
    softmax_rows(scores, classes);
    CHECK(largest_gap(scores, expected / expected.sum()) < 1e-4);
  }
}

TEST_CASE("gradients agree with finite differences, with dropout and on both kinds of input") {
  for (const auto& widths : {std::vector{9, 3}, {20, 7, 5, 3}, {30, 130, 70, 3}}) {
    Dice dice(4);
    Mlp mlp(widths, 5);
    for (Layer& layer : mlp.layers)
      layer.parameters().row(layer.inputs()).head(layer.outputs()).setConstant(0.1F);
    const Matrix inputs = random_matrix(5, widths[0], dice, 0.6F);
    const Matrix targets = one_hot(std::array{0, 2, 1, 1, 0}, 3, 0.1F);
    Backprop backprop(mlp, 5, 0.2F, widths[1] > 100);
    const auto mean_loss = [&] {
      backprop.run(inputs, targets, indices(5), 99, {});
      return backprop.loss() / 5;
    };
    for (int depth = 0; depth < std::ssize(mlp.layers); ++depth) {
      View parameters = mlp.layers[depth].parameters();
      Matrix gradient(parameters.rows(), parameters.cols());
      mean_loss();
      backprop.gradient(depth, 0, 0, gradient);
      double error = 0;
      double size = 0;
      for (int probe = 0; probe < 200; ++probe) {
        constexpr float kStep = 1e-3F;
        const int row = probe < 20 ? mlp.layers[depth].inputs() : dice.below(parameters.rows());
        const int column = dice.below(widths[depth + 1]);
        const float kept = parameters(row, column);
        parameters(row, column) = kept + kStep;
        const float above = mean_loss();
        parameters(row, column) = kept - kStep;
        error += std::abs((above - mean_loss()) / (2 * kStep) - gradient(row, column));
        size += std::abs(gradient(row, column));
        parameters(row, column) = kept;
      }
      CHECK(error < 0.02 * size);
    }
  }
}

TEST_CASE("training takes the steps that Adam defines") {
  const std::array views{Matrix{{1.0F, -2.0F}}};
  Mlp mlp(std::vector{2, 2});
  train(mlp, views, one_hot(std::array{1}, 2), {.epochs = 5, .rate = 0.1F});
  // Adam ignores a gradient's scale, so all six parameters move alike and the scores differ by 8 of that.
  double moved = 0;
  double mean = 0;
  double square = 0;
  for (int step = 1; step <= 5; ++step) {
    const double gradient = 1 / (1 + std::exp(8 * moved));
    mean = 0.9 * mean + 0.1 * gradient;
    square = 0.999 * square + 0.001 * gradient * gradient;
    moved += 0.1 * mean / (1 - std::pow(0.9, step)) / std::sqrt(square / (1 - std::pow(0.999, step)));
  }
  CHECK(mlp.layers[0].weights()(0, 1) == near(moved, 1e-3));
  CHECK(mlp.layers[0].bias()[0] == near(-moved, 1e-3));
}

TEST_CASE("a hidden layer learns exclusive or, to the same weights however the work is split") {
  Dice dice(6);
  const std::array views{random_matrix(400, 2, dice)};
  std::vector<int> labels(400);
  for (int row = 0; row < 400; ++row) labels[row] = views[0](row, 0) * views[0](row, 1) > 0 ? 1 : 0;
  const auto trained = [&](const Context& context) {
    Mlp mlp(std::vector{2, 256, 128, 2}, 7);
    train(mlp, views, one_hot(labels, 2), {.epochs = 8, .rate = 3e-3F, .dropout = 0.1F, .seed = 8}, context);
    return mlp;
  };
  const Mlp mlp = trained({});
  const std::vector<int> guesses = mlp.classify(views[0]);
  CHECK(std::inner_product(labels.begin(), labels.end(), guesses.begin(), 0, std::plus(), std::equal_to()) >
        380);
  CHECK(largest_gap(mlp.logits(views[0]), trained(shuffled_context()).logits(views[0])) == 0);
}

TEST_CASE("principal axes find the directions of greatest spread") {
  Dice dice(9);
  Matrix rows = random_matrix(2000, 48, dice) * 0.1F;
  rows.col(5) *= 30;
  rows.col(40) = rows.col(40) * 20 + Eigen::VectorXf::Constant(2000, 7);
  const PrincipalAxes found = PrincipalAxes::of(rows, 16, dice, {});
  CHECK(std::abs(found.axes(5, 0)) > 0.99);
  CHECK(std::abs(found.axes(40, 1)) > 0.99);
  CHECK(found.variances[1] == near(4, 0.15));
  CHECK(found.projection(2, 1).apply(rows).row(3).norm() == near(1, 1e-5));
}

TEST_CASE("the graph's map separates two rings that plain distance cannot") {
  Dice dice(10);
  Matrix points = Matrix::Zero(600, kColumnBlock);
  for (int row = 0; row < 600; ++row) {
    const float angle = static_cast<float>(row) * 2 * std::numbers::pi_v<float> / 600;
    const float radius = row % 2 == 0 ? 0.4F : 0.6F;
    points.row(row).head(3) << radius * std::cos(angle), radius * std::sin(angle), 1;
  }
  normalize_rows(points);
  Matrix map = NeighbourGraph(points, 10, {}).smoothest(2, dice, {}).vectors;
  normalize_rows(map);
  const Clusters clusters = k_means(map, 2, dice, {});
  for (int row = 0; row < 600; ++row) REQUIRE(clusters.member_of[row] == row % 2);
}

TEST_CASE("straightening stands a slanted stroke upright in the middle") {
  Canvas slanted = Canvas::Zero();
  for (int row = 4; row < 20; ++row) slanted(row, 3 + row / 2) = 1;
  const Canvas upright = straighten(slanted);
  CHECK(upright.sum() == near(16, 1e-4));
  CHECK(upright.block<18, 2>(5, 13).sum() > 15);
  CHECK(straighten(Canvas::Zero()).abs().sum() == 0);
}

TEST_CASE("an image's features do not depend on its neighbours, and hardly on its size or polarity") {
  const Images images = strokes(9, 11).images;
  const ImageEncoder encoder = ImageEncoder::suited_to(images);
  const Matrix together = encoder.encode(images, indices(9));
  CHECK(largest_gap(together.row(7), encoder.encode(images, std::array{7})) == 0);

  Images large_and_inverted{{48, 32, 1}, {}};
  for (int pixel = 0; pixel < 48 * 32; ++pixel) {
    large_and_inverted.pixels.push_back(255 - images.image(7)[pixel / 32 / 3 * 16 + pixel % 32 / 2]);
  }
  const Matrix other = ImageEncoder::suited_to(large_and_inverted).encode(large_and_inverted, std::array{0});
  CHECK(other.row(0).dot(together.row(7)) > 0.9);
}

}  // namespace
}  // namespace pate::test
