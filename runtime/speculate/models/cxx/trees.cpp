// The red-black trees of std::map and std::set. A program can count its comparisons, so the trees
// must take the very shapes that the library gives them: those of the textbook algorithms, with an
// erased inner node replaced by its successor.
#include "runtime/speculate/models/footprint.h"

namespace parloom::speculate::models {

// NOLINTNEXTLINE(performance-enum-size): the size is the library's.
enum Color : unsigned { Red, Black };

/// A tree's header is a red node. Its parent is the root, and its children are the two extremes.
struct Node {
  Color color;
  Node *parent;
  Node *children[2];
};

namespace {

enum Side : std::uint8_t { Left, Right };
Side opposite(Side side) { return side == Left ? Right : Left; }

Node *parentOf(const Node *node) { return load(node->parent); }
Node *childOf(const Node *node, Side side) { return load(node->children[side]); }
bool isRed(const Node *node) { return node != nullptr && load(node->color) == Red; }
void paint(Node *node, Color color) { store(node->color, color); }
Side sideOf(const Node *child, const Node *parent) {
  return childOf(parent, Left) == child ? Left : Right;
}

Node *farthest(Node *node, Side side) {
  while (Node *child = childOf(node, side))
    node = child;
  return node;
}

Node *neighbour(Node *node, Side side) {
  if (Node *child = childOf(node, side))
    return farthest(child, opposite(side));
  Node *parent = parentOf(node);
  while (node == childOf(parent, side)) {
    node = parent;
    parent = parentOf(parent);
  }
  // When the root is the last node, the climb passes the header and comes round to the root.
  return side == Right && childOf(node, Right) == parent ? node : parent;
}

void link(Node *parent, Side side, Node *child) {
  store(parent->children[side], child);
  if (child != nullptr)
    store(child->parent, parent);
}

class Tree {
public:
  explicit Tree(Node &header) : header(&header) {}

  void insert(Node *node, Node *parent, Side side) {
    store(*node, Node{Red, parent, {}});
    store(parent->children[side], node);
    if (parent == header) {
      store(header->parent, node);
      store(header->children[Right], node);
    } else if (parent == childOf(header, side)) {
      store(header->children[side], node);
    }
    repairRedPair(node);
  }

  void erase(Node *node) {
    Node *left = childOf(node, Left);
    Node *right = childOf(node, Right);
    if (left != nullptr && right != nullptr) {
      replaceBySuccessor(node);
      return;
    }
    Node *child = left != nullptr ? left : right;
    Node *parent = parentOf(node);
    transplant(node, child);
    for (const Side side : {Left, Right})
      if (childOf(header, side) == node)
        store(header->children[side], child != nullptr ? farthest(child, side) : parent);
    if (!isRed(node))
      repairMissingBlack(child, parent);
  }

private:
  [[nodiscard]] Node *root() const { return parentOf(header); }

  /// Hangs `replacement`, which may be null, where `node` is.
  void transplant(Node *node, Node *replacement) {
    Node *parent = parentOf(node);
    store(parent == header ? header->parent : parent->children[sideOf(node, parent)], replacement);
    if (replacement != nullptr)
      store(replacement->parent, parent);
  }

  /// Moves `node` down to that side of its other child.
  void rotate(Node *node, Side side) {
    Node *riser = childOf(node, opposite(side));
    link(node, opposite(side), childOf(riser, side));
    transplant(node, riser);
    link(riser, side, node);
  }

  void repairRedPair(Node *node) {
    while (node != root() && isRed(parentOf(node))) {
      Node *parent = parentOf(node);
      Node *grandparent = parentOf(parent);
      const Side side = sideOf(parent, grandparent);
      paint(grandparent, Red);
      if (Node *uncle = childOf(grandparent, opposite(side)); isRed(uncle)) {
        paint(parent, Black);
        paint(uncle, Black);
        node = grandparent;
        continue;
      }
      if (sideOf(node, parent) != side) {
        rotate(parent, side);
        parent = node;
      }
      paint(parent, Black);
      rotate(grandparent, opposite(side));
      break;
    }
    if (isRed(root()))
      paint(root(), Black);
  }

  void replaceBySuccessor(Node *node) {
    Node *successor = farthest(childOf(node, Right), Left);
    Node *orphan = childOf(successor, Right);
    Node *orphansParent = successor;
    if (parentOf(successor) != node) {
      orphansParent = parentOf(successor);
      link(orphansParent, Left, orphan);
      link(successor, Right, childOf(node, Right));
    }
    link(successor, Left, childOf(node, Left));
    transplant(node, successor);
    const bool losesBlack = !isRed(successor);
    paint(successor, load(node->color));
    if (losesBlack)
      repairMissingBlack(orphan, orphansParent);
  }

  /// The paths through `node`, which may be null, have one black node too few.
  void repairMissingBlack(Node *node, Node *parent) {
    while (node != root() && !isRed(node)) {
      const Side near = sideOf(node, parent);
      const Side far = opposite(near);
      if (Node *sibling = childOf(parent, far); isRed(sibling)) {
        paint(sibling, Black);
        paint(parent, Red);
        rotate(parent, near);
      }
      Node *sibling = childOf(parent, far);
      if (!isRed(childOf(sibling, far))) {
        paint(sibling, Red);
        if (!isRed(childOf(sibling, near))) {
          node = parent;
          parent = parentOf(parent);
          continue;
        }
        rotate(sibling, far);
        sibling = childOf(parent, far);
      }
      paint(sibling, load(parent->color));
      paint(parent, Black);
      paint(childOf(sibling, far), Black);
      rotate(parent, near);
      return;
    }
    if (node != nullptr)
      paint(node, Black);
  }

  Node *header;
};

} // namespace

MODEL(Node *, _ZSt18_Rb_tree_incrementPSt18_Rb_tree_node_base, Node *node) {
  return neighbour(node, Right);
}
MODEL_ALIAS(_ZSt18_Rb_tree_incrementPKSt18_Rb_tree_node_base,
            _ZSt18_Rb_tree_incrementPSt18_Rb_tree_node_base);

MODEL(Node *, _ZSt18_Rb_tree_decrementPSt18_Rb_tree_node_base, Node *node) {
  const bool isHeader = isRed(node) && parentOf(parentOf(node)) == node;
  return isHeader ? childOf(node, Right) : neighbour(node, Left);
}
MODEL_ALIAS(_ZSt18_Rb_tree_decrementPKSt18_Rb_tree_node_base,
            _ZSt18_Rb_tree_decrementPSt18_Rb_tree_node_base);

MODEL(void, _ZSt29_Rb_tree_insert_and_rebalancebPSt18_Rb_tree_node_baseS0_RS_, bool onTheLeft,
      Node *node, Node *parent, Node &header) {
  Tree(header).insert(node, parent, onTheLeft ? Left : Right);
}

MODEL(Node *, _ZSt28_Rb_tree_rebalance_for_erasePSt18_Rb_tree_node_baseRS_, Node *node,
      Node &header) {
  Tree(header).erase(node);
  return node;
}

} // namespace parloom::speculate::models
