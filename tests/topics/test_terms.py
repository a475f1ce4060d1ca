"""The Chinese wording has one term for one thing."""

import re

import pytest

from quizgen.wording import BUILT_IN

# The term in use, and a pattern for its rivals.
TERMS = {
    "逻辑回归": "对数几率回归|对率回归|逻辑斯[蒂谛]",
    "查准率": "精确率",
    "查全率": "召回率",
    "学习率": r"学习速率|学习步长|步长 ?\$\\(alpha|eta)",
    "步长": "步幅",
    "质心": "簇中心|聚类中心|初始中心",
    "权重": "权值|权向量",
    "错误率": "误差率",
    "归一化": "规范化",
    "惩罚项": "正则化?项",
    "决策边界": "分类边界",
    "正规方程": "标准方程",
    "极大似然": "最大似然",
    "反例": "负例",
    "隐层": "隐藏层|隐含层",
    "结点": "节点",
    "奖赏": "奖励",
    "异常值": "离群[点值]",
    "K-means": "[Kk] ?均值",
}


@pytest.fixture(scope="module")
def printed_lines():
    """Without aliases and names, which are there to be typed, and without a synonym that is given as one."""
    texts = {path: path.read_text(encoding="utf-8") for path in BUILT_IN.rglob("*.toml")}
    unprinted = re.compile(r"(?m)^\[names\]\n(.+\n)+|^aliases.*|[又也]称[^，。；）]*")
    return [(path.name, line) for path, text in texts.items() for line in unprinted.sub("", text).splitlines()]


@pytest.mark.parametrize(("term", "rivals"), TERMS.items())
def test_one_term_for_one_thing(printed_lines, term, rivals):
    assert any(term in line for _, line in printed_lines)
    assert [(name, found[0]) for name, line in printed_lines if (found := re.search(rivals, line))] == []
