"""Tables of words from textbooks."""

# Quinlan's weather data (Induction of Decision Trees, 1986), as Mitchell's Machine Learning has it.
_DAYS = """
    sunny hot high weak no, sunny hot high strong no, overcast hot high weak yes, rain mild high weak yes,
    rain cool normal weak yes, rain cool normal strong no, overcast cool normal strong yes, sunny mild high weak no,
    sunny cool normal weak yes, rain mild normal weak yes, sunny mild normal strong yes, overcast mild high strong yes,
    overcast hot normal weak yes, rain mild high strong no
"""
_ROWS = [day.split() for day in _DAYS.split(",")]

TENNIS = {
    "table": [row[:-1] for row in _ROWS],
    "labels": [row[-1] for row in _ROWS],
    "names": ["outlook", "temperature", "humidity", "wind"],
}

# 周志华, 机器学习, watermelon data 2.0.
_MELONS = """
    青绿 蜷缩 浊响 清晰 凹陷 硬滑, 乌黑 蜷缩 沉闷 清晰 凹陷 硬滑, 乌黑 蜷缩 浊响 清晰 凹陷 硬滑,
    青绿 蜷缩 沉闷 清晰 凹陷 硬滑, 浅白 蜷缩 浊响 清晰 凹陷 硬滑, 青绿 稍蜷 浊响 清晰 稍凹 软粘,
    乌黑 稍蜷 浊响 稍糊 稍凹 软粘, 乌黑 稍蜷 浊响 清晰 稍凹 硬滑, 乌黑 稍蜷 沉闷 稍糊 稍凹 硬滑,
    青绿 硬挺 清脆 清晰 平坦 软粘, 浅白 硬挺 清脆 模糊 平坦 硬滑, 浅白 蜷缩 浊响 模糊 平坦 软粘,
    青绿 稍蜷 浊响 稍糊 凹陷 硬滑, 浅白 稍蜷 沉闷 稍糊 凹陷 硬滑, 乌黑 稍蜷 浊响 清晰 稍凹 软粘,
    浅白 蜷缩 浊响 模糊 平坦 硬滑, 青绿 蜷缩 沉闷 稍糊 稍凹 硬滑
"""
MELONS = {
    "table": [melon.split() for melon in _MELONS.split(",")],
    "labels": ["是"] * 8 + ["否"] * 9,
    "names": ["色泽", "根蒂", "敲声", "纹理", "脐部", "触感"],
}
